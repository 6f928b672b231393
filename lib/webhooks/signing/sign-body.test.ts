import Stripe from 'stripe'
import { expect, test } from 'vitest'
import { createSigningSecret } from './create-secret'
import { signatureHeader } from './sign-body'

const body = JSON.stringify({ id: 907, data: { name: 'Ёжик 👩‍🏫\u2028/<&>"\\' } })
const stripeHeader = (secret: string) =>
  Stripe.webhooks.generateTestHeaderString({ payload: body, secret, timestamp: 1798761600 })

test('signs text and bytes as Stripe does, in whole seconds', () => {
  expect(signatureHeader(['whsec_a'], body, 1798761600_999)).toBe(stripeHeader('whsec_a'))
  expect(signatureHeader(['whsec_a'], Buffer.from(body), 1798761600_000)).toBe(stripeHeader('whsec_a'))
})

test('gives one v1 for each secret, in the order given', () => {
  const last = stripeHeader('whsec_new').split(',')[1]
  expect(signatureHeader(['whsec_old', 'whsec_new'], body, 1798761600_000)).toBe(`${stripeHeader('whsec_old')},${last}`)
})

test('a secret is 192 fresh bits in letters and digits', () => {
  expect(createSigningSecret()).toMatch(/^whsec_[\da-f]{48}$/)
  expect(createSigningSecret()).not.toBe(createSigningSecret())
})
