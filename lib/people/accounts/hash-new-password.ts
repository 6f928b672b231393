import { fieldProblem } from '@/lib/contract/problem'
import { hash } from './password-hash'

const PRODUCT_WORDS = /whiteboard|studio|webhooks?|portal|operator|admin|school|вебхуки?|школа/g
const SHORTEST_NAME = 4
const SHORTEST_REST = 6

/** Whether it is the product's words or the person's address, with little else. */
function isObvious(password: string, email: string) {
  const own = [email, email.split('@')[0]!].filter(({ length }) => length >= SHORTEST_NAME)
  const rest = own.reduce((left, word) => left.replaceAll(word, ''), password).replace(PRODUCT_WORDS, '')
  return rest !== password && rest.replace(/[^\p{L}\p{N}]/gu, '').length < SHORTEST_REST
}

/** Refuses one that guessers try first. The list is loaded only when somebody chooses a password. */
export async function hashNewPassword(password: string, email: string, field = 'password') {
  const { dictionary } = await import('@zxcvbn-ts/language-common')
  const lowered = password.toLowerCase()
  if (dictionary['passwords-common'].includes(lowered) || isObvious(lowered, email))
    throw fieldProblem('password_too_common', field, 'is among the first that anyone would guess: choose another')
  return hash(password)
}
