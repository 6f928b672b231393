import { listLedgerOperation } from '@/lib/contract/operations/billing'
import { listEntries } from '@/lib/metering/ledger/list-entries'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listLedgerOperation, ({ partnerId, query }) => listEntries(partnerId, query))
