import { hash } from 'node:crypto'
import { customAlphabet } from 'nanoid'

/** Random letters and digits, 5.95 bits each. */
export const randomToken: (length: number) => string = customAlphabet(
  '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz',
)

export const randomId = (prefix: string) => `${prefix}_${randomToken(20)}`

/** What is stored in place of a random token. The token's own entropy makes a slow hash needless. */
export const hashToken = (token: string) => hash('sha256', token)

export const LONGEST_PLAIN_KEY = 63

/**
 * Text in a form that fits an index: itself, or its hash if it is long.
 * A hash is longer than any text that stays plain, so the two kinds never meet.
 */
export const searchKey = (text: string) => (text.length <= LONGEST_PLAIN_KEY ? text : hashToken(text))
