import { listPartnerLedgerOperation } from '@/lib/contract/operations/billing'
import { listEntries } from '@/lib/metering/ledger/list-entries'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const GET = platformPartnerRoute(listPartnerLedgerOperation, ({ partnerId, query }) =>
  listEntries(partnerId, query),
)
