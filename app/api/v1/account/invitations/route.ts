import { acceptInvitationOperation } from '@/lib/contract/operations/roles'
import { acceptInvitation } from '@/lib/people/accounts/accept-invitation'
import { personRoute } from '@/lib/service/http/route'

export const POST = personRoute(acceptInvitationOperation, ({ signIn, body }) => acceptInvitation(signIn, body.token))
