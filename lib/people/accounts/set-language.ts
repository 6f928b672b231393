import { db } from '@/lib/system/database'
import type { SignIn } from './find-sign-in'
import { requireAccount } from './permissions'
import { rememberLocale } from './store-account'

export const setLanguage = (signIn: SignIn, language: string) =>
  rememberLocale(db(), requireAccount(signIn).accountId, language)
