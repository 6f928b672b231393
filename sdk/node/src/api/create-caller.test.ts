import { expect, test } from 'vitest'
import type { Transport } from './connection'
import { createCaller } from './create-caller'

/** A caller whose requests meet these statuses in turn, and with 0 no answer. */
function meeting(...statuses: number[]) {
  const keys: (string | undefined)[] = []
  const transport: Transport = async (_url, { headers }) => {
    keys.push(headers['Idempotency-Key'])
    const status = statuses.shift()
    if (!status) throw new Error('socket hang up')
    return { status, header: () => undefined, body: new Uint8Array() }
  }
  return { keys, ...createCaller({ root: 'http://127.0.0.1/api/v1', headers: () => ({}), transport }) }
}

test('a call that makes something is repeated under one key, and the next has another', async () => {
  const { keys, create } = meeting(0, 502, 201, 201, 201)
  await create('/endpoints', {})
  await create('/endpoints', {})
  await create('/endpoints', {}, { idempotencyKey: 'own' })
  expect(keys).toEqual([keys[0], keys[0], keys[0], expect.not.stringMatching(keys[0]!), 'own'])
})

test('a refusal, and a call with no key, are not repeated', async () => {
  const { keys, create, call } = meeting(422, 0, 503)
  await expect(create('/endpoints', {})).rejects.toMatchObject({ status: 422 })
  await expect(call('POST', '/platform/import')).rejects.toThrow('socket hang up')
  await expect(call('POST', '/platform/import')).rejects.toMatchObject({ status: 503 })
  expect(keys).toHaveLength(3)
})
