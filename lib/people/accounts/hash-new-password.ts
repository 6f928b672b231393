import { fieldProblem } from '@/lib/contract/problem'
import { hash } from './password-hash'

/** Refuses one that guessers try first. The list is loaded only when somebody chooses a password. */
export async function hashNewPassword(password: string, field = 'password') {
  const { dictionary } = await import('@zxcvbn-ts/language-common')
  if (dictionary['passwords-common'].includes(password.toLowerCase()))
    throw fieldProblem('password_too_common', field, 'is among the most common passwords: choose another')
  return hash(password)
}
