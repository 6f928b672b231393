import { Secret, TOTP, URI } from 'otpauth'
import { expect, test } from 'vitest'
import { oneTimeCode } from '@/lib/contract/accounts'
import { hashRecoveryCode, newRecoveryCodes } from './recovery-codes'
import { findTotpStep, newTotpSecret, totpUri } from './totp'

const SECRET = Secret.fromLatin1('12345678901234567890').base32

// RFC 6238, appendix B, for SHA-1: the time, its step, and eight digits. A shorter code is their end.
test.each([
  [59, 0x1, '94287082'],
  [1111111109, 0x23523ec, '07081804'],
  [1111111111, 0x23523ed, '14050471'],
  [1234567890, 0x273ef07, '89005924'],
  [2000000000, 0x3f940aa, '69279037'],
  [20000000000, 0x27bc86aa, '65353130'],
])("RFC 6238's vector for second %i", (second, step, digits) => {
  expect(findTotpStep(SECRET, digits.slice(2), second * 1000)).toBe(step)
})

test('a code holds for one step either way, and no further', () => {
  const found = [-60, -30, 0, 30, 60].map((off) => findTotpStep(SECRET, '005924', (1234567890 + off) * 1000))
  expect(found).toEqual([null, 0x273ef07, 0x273ef07, 0x273ef07, null])
})

test.each(['005 924', ' 005924\n', '005-924', '005\u00a0924', '\u202a005924\u202c', '００５９２４'])(
  '%j is the same code',
  (typed) => expect(findTotpStep(SECRET, oneTimeCode.parse(typed), 1234567890_000)).toBe(0x273ef07),
)

test.each(['', '5924', '0059240', 'йцукен'])('%j is no code', (typed) => {
  expect(findTotpStep(SECRET, oneTimeCode.parse(typed), 1234567890_000)).toBeNull()
})

test('an app reads the secret and the address back from the URI', () => {
  const secret = newTotpSecret()
  const read = URI.parse(totpUri(secret, 'маша+1@школа.рф')) as TOTP
  expect([read.secret.base32, read.secret.bytes.length, read.label]).toEqual([secret, 20, 'маша+1@школа.рф'])
})

test('a recovery code may be typed in capitals, with spaces, and with letters for 0 and 1', () => {
  const { shown, hashes } = newRecoveryCodes()
  const typed = shown.map((code) => code.toUpperCase().replaceAll('-', ' ').replaceAll('0', 'O').replaceAll('1', 'l'))
  expect(typed.map((code) => hashRecoveryCode(oneTimeCode.parse(code)))).toEqual(hashes)
  expect(new Set(hashes).size).toBe(10)
})
