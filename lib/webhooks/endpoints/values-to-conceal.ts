import { credentialHeaders, type Address } from './credentials'

const SECRET_NAME = /auth|token|key|secret|pass|cookie|sign/i
// Anything shorter turns up in every page by chance, and masking it there would give it away.
const SHORTEST_SECRET = 4
const SHORTEST_OTHER_VALUE = 8

/** Some APIs take their key in the user's place. */
const isKey = ({ user, password }: NonNullable<Address['basic']>) => !password || /^(?=.*\d)[\w-]{20,}$/.test(user)

/** The texts to hide wherever a partner's server echoes them: those that could be a secret. */
export function valuesToConceal(address: Address) {
  const { url, basic } = address
  const values = Object.entries(credentialHeaders(address))
    .filter(
      ([name, { length }]) => SECRET_NAME.test(name) || (length >= SHORTEST_OTHER_VALUE && !/^accept/i.test(name)),
    )
    // A server that echoes "Bearer abc" may well echo "abc" alone.
    .flatMap(([, value]) => [value, value.replace(/^(bearer|basic|token) +/i, '')])
  if (basic) values.push(basic.password, isKey(basic) ? basic.user : '')
  // The URL is shown as it is, so what it holds is no secret.
  return [...new Set(values)].filter((value) => value.length >= SHORTEST_SECRET && !url.includes(value))
}
