import { getBillingSummaryOperation } from '@/lib/contract/operations/billing'
import { getBillingSummary } from '@/lib/metering/statements/get-billing-summary'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getBillingSummaryOperation, ({ partnerId }) => getBillingSummary(partnerId))
