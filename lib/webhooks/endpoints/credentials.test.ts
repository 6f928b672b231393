import { expect, test } from 'vitest'
import { mergeAddress } from './credentials'

test('a stored password that has the mask in it does not block other changes', () => {
  const stored = { url: 'https://school.example/', basic: { user: 'u', password: '****new' }, headers: { A: '****1' } }
  expect(mergeAddress(stored, { url: stored.url, basic: stored.basic })).toEqual(stored)
})
