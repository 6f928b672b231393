import { getPartner } from '@/lib/service/partners/partner-health'
import { getPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const GET = platformPartnerRoute(getPartnerOperation, ({ partnerId }) => getPartner(partnerId))
