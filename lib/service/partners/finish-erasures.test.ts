import { expect, onTestFinished, test } from 'vitest'
import { addSchool } from '@/e2e/support/in-process-school'
import { startRuntime } from '@/e2e/support/runtime'
import { eraseUnusedLines } from '@/lib/webhooks/deliveries/order/erase-unused-lines'
import { liningUpOf } from '@/lib/webhooks/deliveries/order/finish-lining-up'
import { erasePartner } from './erase-partner'
import { finishErasures, HISTORY } from './finish-erasures'

test("every table of a partner's is erased in parts, or is known to be small enough to go at once", async () => {
  const { pool, close } = await startRuntime()
  onTestFinished(close)
  const { rows } = await pool.query(`
    SELECT table_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name = 'partner_id' ORDER BY 1`)
  // Lines have a job of their own, which the next test runs.
  const inParts = [...HISTORY.map(({ table }) => table), 'line_places']
  expect(rows.map(({ name }) => name).filter((name) => !inParts.includes(name))).toEqual([
    'alert_settings',
    'alert_states',
    'api_keys',
    'balances',
    'cancellations',
    'lesson_timers',
    'mails',
    'memberships',
    'one_time_links',
    'platform_outbox',
    'recoveries',
    'sign_ins',
  ])
})

test("an erased partner's lines go too, though no key ties them to it", async () => {
  const { pool, close } = await startRuntime()
  onTestFinished(close)
  const countPlaces = async () => (await pool.query('SELECT FROM line_places')).rowCount
  const { caller, endpoint, publish } = await addSchool(undefined, { ordered: true })
  await publish(3)
  await liningUpOf(endpoint.id)()
  expect(await countPlaces()).toBe(3)

  const { signal } = new AbortController()
  await erasePartner(caller)
  await finishErasures(signal)
  await eraseUnusedLines(signal)
  expect(await countPlaces()).toBe(0)
})
