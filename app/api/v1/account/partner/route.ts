import { openPortal } from '@/lib/people/accounts/open-portal'
import { openPortalOperation } from '@/lib/contract/operations/accounts'
import { personRoute } from '@/lib/service/http/route'

export const PUT = personRoute(openPortalOperation, ({ signIn, body }) => openPortal(signIn, body.partner_id))
