import { listLedgerOperation } from '@/lib/contract/operations/billing'
import { hideNamesFrom } from '@/lib/metering/ledger/hide-names'
import { listEntries } from '@/lib/metering/ledger/list-entries'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listLedgerOperation, async ({ partnerId, role, query }) => {
  const page = await listEntries(partnerId, query)
  return { ...page, data: page.data.map(hideNamesFrom(role)) }
})
