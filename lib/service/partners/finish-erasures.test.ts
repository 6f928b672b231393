import { expect, onTestFinished, test } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { HISTORY } from './finish-erasures'

test("every table of a partner's is erased in parts, or is known to be small enough to go at once", async () => {
  const { pool, close } = await startRuntime()
  onTestFinished(close)
  const { rows } = await pool.query(`
    SELECT table_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name = 'partner_id' ORDER BY 1`)
  expect(rows.map(({ name }) => name).filter((name) => !HISTORY.some(({ table }) => table === name))).toEqual([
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
