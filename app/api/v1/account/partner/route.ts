import { openPortal } from '@/lib/accounts/open-portal'
import { openPortalOperation } from '@/lib/contract/operations/accounts'
import { personRoute } from '@/lib/http/route'

export const PUT = personRoute(openPortalOperation, ({ signIn, body }) => openPortal(signIn, body.partner_id))
