import { getPartner } from '@/lib/service/partners/partner-health'
import { getPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(getPartnerOperation, ({ params }) => getPartner(params.id))
