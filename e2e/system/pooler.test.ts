import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { connectPartner } from '../support/connect'
import { startPgBouncer } from '../support/pgbouncer'
import { query } from '../support/postgres'
import { refusal, scratchFolder, succeed } from '../support/run-command'
import { startService, type Env } from '../support/service'

const NEW_KEY = 'another-secret-key-for-tests-0123456789'

async function start(env: Env) {
  const service = await startService({ env })
  onTestFinished(service.remove)
  return service
}

test('behind a transaction pooler the service starts, restarts and runs its commands, and leaves no state', async () => {
  const [pooler, other] = [await startPgBouncer(), await startPgBouncer()]
  onTestFinished(async () => void (await Promise.all([pooler.stop(), other.stop()])))
  const [first, second] = await Promise.all([start({ DATABASE_URL: pooler.url }), start({ DATABASE_URL: pooler.url })])
  const { partner, settled, received } = await connectPartner(first)
  const before = await partner.publish()
  const { accepted_at } = await settled(before.id, 'delivered')
  expect(Math.abs(Date.parse(accepted_at) - Date.now())).toBeLessThan(600_000)

  const changing = { ...first.env, NEW_SECRET_KEY: NEW_KEY }
  expect(await refusal(['change-secret-key'], changing)).toContain('Stop every instance')
  await Promise.all([first.stop('SIGKILL'), second.stop()])
  const locks = `SELECT FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = current_database()`
  await expect.poll(() => query(pooler.direct, locks)).toEqual([])
  for (let session = 0; session < 4; session++) {
    expect(await query(pooler.url, `SELECT name FROM pg_settings WHERE source = 'session'`)).toEqual([])
  }

  const file = join(scratchFolder(), 'backup.gz')
  const restored = { ...first.env, DATABASE_URL: other.url, SECRET_KEY: NEW_KEY }
  await succeed(['change-secret-key'], changing)
  await succeed(['backup', file], first.env)
  await succeed(['restore', file], restored)
  const after = await (
    await start(restored)
  ).platform.post('/platform/events', {
    partner_id: partner.id,
    type: 'webhook.test',
    data: { message: 'after' },
  })
  await expect.poll(received).toEqual([before.id, after.id])
})
