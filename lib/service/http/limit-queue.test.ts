import { expect, onTestFinished, test, vi } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { INTAKE, workAs } from '@/lib/system/work'
import { answerError } from './answer-error'
import { limitQueue } from './limit-queue'

test("a partner whose slow calls pile up is refused more, and holds up neither intake nor another's calls", async () => {
  const { pool, close } = await startRuntime()
  onTestFinished(close)
  const holder = await pool.connect()
  await holder.query('BEGIN; LOCK api_keys')
  const reads = Array.from({ length: 20 }, () => workAs({ kind: 'rest', owner: 'greedy' }, () => db().apiKey.count()))

  const refusal = () =>
    Promise.resolve('greedy')
      .then(limitQueue)
      .catch(({ code }) => code)
  await expect.poll(refusal).toBe('rate_limited')
  expect(() => limitQueue('modest')).not.toThrow()
  for (const work of [INTAKE, { kind: 'rest', owner: 'modest' }]) {
    expect(await workAs(work, () => db().endpoint.count())).toBe(0)
  }

  await holder.query('COMMIT')
  holder.release()
  expect(await Promise.all(reads)).toEqual(Array(20).fill(0))
  expect(await refusal()).toBeUndefined()
})

test('a call that has waited too long behind its own partner is 429, and any other wait 503', async () => {
  onTestFinished((await startRuntime({ env: { LOG_LEVEL: 'silent' } })).close)
  for (const [code, status] of [
    ['overuse', 429],
    [undefined, 503],
  ]) {
    vi.spyOn(runtime().queue, 'acquire').mockImplementation(() =>
      Promise.reject(Object.assign(new Error('Late.'), { code })),
    )
    for (const ask of [() => db().partner.count(), () => transaction(async () => {})]) {
      expect(answerError(await ask().catch((error) => error), 'read').status).toBe(status)
    }
  }
})
