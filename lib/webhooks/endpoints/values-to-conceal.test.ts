import { expect, test } from 'vitest'
import { valuesToConceal } from './values-to-conceal'

const url = 'https://h.test/webhook'

test.each([
  [{ 'X-Tenant': '1', 'X-Env': 'prod', Accept: 'application/json', 'X-Key': '1' }, []],
  [{ 'X-Pin-Key': '4821', 'X-School': 'c81e728d9d4c' }, ['4821', 'c81e728d9d4c']],
  [{ Authorization: 'Bearer t0ken' }, ['Bearer t0ken', 't0ken']],
])('of the headers %j, %j could be secrets', (headers, values) => {
  expect(valuesToConceal({ url, basic: null, headers })).toEqual(values)
})

test.each([
  ['whiteboard', 'pa55', ['pa55']],
  ['webhook', 'webhook', []],
  ['lonely', '', ['lonely']],
  ['key_0123456789abcdefgh', 'x', ['key_0123456789abcdefgh']],
])('of the user %s and the password %s, %j could be secrets', (user, password, values) => {
  const token = btoa(`${user}:${password}`)
  expect(valuesToConceal({ url, basic: { user, password }, headers: {} })).toEqual([`Basic ${token}`, token, ...values])
})
