import { setLanguageOperation } from '@/lib/contract/operations/accounts'
import { setLanguage } from '@/lib/people/accounts/set-language'
import { personRoute } from '@/lib/service/http/route'

export const PUT = personRoute(setLanguageOperation, ({ signIn, body }) => setLanguage(signIn, body.language))
