import { requestReset } from '@/lib/people/accounts/reset-links'
import { requestResetOperation } from '@/lib/contract/operations/accounts'
import { chosenLocaleIn } from '@/lib/portal/i18n/locales'
import { publicRoute } from '@/lib/service/http/route'

export const POST = publicRoute(requestResetOperation, ({ body, header }) =>
  requestReset(body.email, chosenLocaleIn(header('cookie'))),
)
