import { expect, test } from 'vitest'
import { findHeaderFault } from './check-headers'

test('accepts ordinary headers', () => {
  expect(findHeaderFault({ Authorization: 'Bearer a/b+c=', X_Api_Key: 'k', Cookie: 'a=1; b=2', Empty: '' })).toBeNull()
})

test.each([
  ['X-Key', 'ключ', 'ASCII'],
  ['X-Key', 'a\0b', 'ASCII'],
  ['X-Key', 'a\r\nX-Other: b', 'line break'],
  ['Ключ', 'a', 'name'],
  ['X-Key:', 'a', 'name'],
  ['', 'a', 'name'],
  ['host', 'h.test', 'we set'],
  ['X-Whiteboard-Signature', 't=1', 'we set'],
  ['CONTENT-LENGTH', '1', 'we set'],
  ['Transfer-Encoding', 'chunked', 'travels'],
  ['Expect', '100-continue', 'travels'],
  ['x-school', 'b', 'twice'],
])('refuses %j: %j', (name, value, words) => {
  const fault = findHeaderFault({ 'X-School': 'a', [name]: value })
  expect(fault).toEqual({ name, detail: expect.stringContaining(words) })
  expect(fault?.detail).toContain(JSON.stringify(name))
})
