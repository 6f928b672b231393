import { createOperatorResetLinkOperation } from '@/lib/contract/operations/roles'
import { createOperatorResetLink } from '@/lib/people/accounts/reset-links'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(createOperatorResetLinkOperation, ({ signIn, params }) =>
  createOperatorResetLink(signIn, params.id),
)
