import { expect, onTestFinished, test } from 'vitest'
import { addSchool } from '@/e2e/support/in-process-school'
import { startRuntime } from '@/e2e/support/runtime'
import { db } from '@/lib/system/database'
import { measureBacklog } from './measure-backlog'

test('a backlog of several pages is counted once, without a partner that is left out or erased', async () => {
  onTestFinished((await startRuntime()).close)
  const [large, small] = [await addSchool(), await addSchool()]
  await small.publish(3)
  const { partnerId } = large.caller
  await db().$executeRaw`
    WITH made AS (
      INSERT INTO events (partner_id, type, body, sample, accepted_at)
      SELECT ${partnerId}, 'webhook.test', '', false, now() FROM generate_series(1, 25000) RETURNING id)
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, next_attempt_at)
    SELECT ${partnerId}, id, ${large.endpoint.id}, now() + id % 7 * interval '1 microsecond' FROM made`
  expect((await measureBacklog()).pending).toBe(25_003)
  expect((await measureBacklog(partnerId)).pending).toBe(3)
  await db().partner.update({ where: { id: partnerId }, data: { erasedAt: new Date() } })
  expect((await measureBacklog()).pending).toBe(3)
})
