import { mailResetLinkOperation } from '@/lib/contract/operations/roles'
import { mailResetToTeammate } from '@/lib/people/accounts/reset-links'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(mailResetLinkOperation, ({ caller, params }) =>
  mailResetToTeammate(caller, params.teammate_id),
)
