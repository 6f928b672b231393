import { expect, test } from 'vitest'
import { createCipher } from './cipher'

const cipher = createCipher('a'.repeat(32))

test('text comes back whole, and never looks the same twice', () => {
  const stored = [cipher.encrypt('пароль'), cipher.encrypt('пароль')]
  expect(stored[0]).not.toBe(stored[1])
  expect(stored.map(cipher.decrypt)).toEqual(['пароль', 'пароль'])
})

test('another key or a changed byte is refused', () => {
  const stored = Buffer.from(cipher.encrypt('secret'), 'base64')
  expect(() => createCipher('b'.repeat(32)).decrypt(stored.toString('base64'))).toThrow()
  stored[13]! ^= 1
  expect(() => cipher.decrypt(stored.toString('base64'))).toThrow()
})
