import { getPartner } from '@/lib/accounts/partner-health'
import { getPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const GET = platformRoute(getPartnerOperation, ({ params }) => getPartner(params.id))
