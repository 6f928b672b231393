import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createApiKey } from '@/lib/partners/api-keys'
import { db } from '@/lib/system/database'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { apiClient, joined } from '../support/api'
import { addHistory, refuseChanges } from '../support/history'
import { createDatabase } from '../support/postgres'
import { addCaller, startRuntime } from '../support/runtime'
import { startService, temporaryFolder, type Env } from '../support/service'

const ROWS = 2500
const ALWAYS = '2000-01-01T00:00:00Z'

/** Opens the data with no job running. */
async function withData<Result>(env: Env, use: () => Promise<Result>) {
  const { close } = await startRuntime({ env })
  return use().finally(close)
}

/** A partner with a paused endpoint, so that nothing but the work under test changes its deliveries. */
async function addSchool(status: string) {
  const caller = await addCaller()
  const { partnerId: id } = caller
  const endpoint = await createEndpoint(caller, { url: 'https://127.0.0.1:1/' })
  await db().endpoint.update({ where: { id: endpoint.id }, data: { paused: true } })
  await addHistory(id, endpoint.id, ROWS, status)
  const last = await db().delivery.findFirstOrThrow({ where: { partnerId: id }, orderBy: { id: 'desc' } })
  return { id, key: (await createApiKey(caller)).key, path: `/endpoints/${endpoint.id}`, last }
}

test.each(['postgres', 'embedded'] as const)(
  'on %s, deleting, recovering and erasing hold at once, and are finished after a kill',
  async (database) => {
    const env = {
      DATA_DIR: temporaryFolder(),
      DATABASE_URL: database === 'postgres' ? await createDatabase() : undefined,
    }
    onTestFinished(() => rmSync(env.DATA_DIR, { recursive: true, force: true }))
    // None of the three can get past its last row, so the kill finds each half done however fast the machine is.
    const { deleter, recoverer, erased, allow } = await withData(env, async () => {
      const [deleter, recoverer] = [await addSchool('pending'), await addSchool('undelivered')]
      const erased = await addSchool('pending')
      const allow = [
        await refuseChanges('update', 'deliveries', `OLD.id IN (${deleter.last.id}, ${recoverer.last.id})`),
        await refuseChanges('delete', 'events', `OLD.id = ${erased.last.eventId}`),
      ]
      return { deleter, recoverer, erased, allow }
    })

    async function start() {
      const service = await startService({ database, env })
      onTestFinished(async () => void (await service.stop('SIGKILL')))
      return { ...service, as: ({ key }: { key: string }) => apiClient(service.url, key) }
    }

    async function expectAllToHold({ as, platform }: Awaited<ReturnType<typeof start>>) {
      const latest = async (school: typeof deleter) => (await as(school).get('/audit-log?limit=1')).data[0].action
      const cancelled = { id: Number(deleter.last.id), status: 'cancelled', next_attempt_at: null }
      expect((await as(deleter).call('GET', deleter.path)).status).toBe(404)
      expect(await latest(deleter)).toBe('endpoint.deleted')
      expect((await as(deleter).get('/deliveries?status=pending')).data).toEqual([])
      for (const filter of ['', 'status=cancelled']) {
        expect((await as(deleter).get(`/deliveries?limit=1&${filter}`)).data).toMatchObject([cancelled])
      }
      expect(await as(deleter).get(`/deliveries/${cancelled.id}`)).toMatchObject(cancelled)

      expect(await latest(recoverer)).toBe('endpoint.recovered')
      expect(await as(recoverer).get(`${recoverer.path}/recover?since=${ALWAYS}`)).toMatchObject({
        count: ROWS,
        pending: ROWS,
      })

      expect((await as(erased).call('GET', '/events')).status).toBe(401)
      expect((await platform.call('POST', '/platform/events', joined(erased.id))).status).toBe(404)
      expect((await platform.call('GET', `/platform/partners/${erased.id}/balance`)).status).toBe(404)
      expect((await platform.get('/platform/partners')).data.map(({ id }: { id: string }) => id).sort()).toEqual(
        [deleter.id, recoverer.id].sort(),
      )
      expect((await platform.get('/platform/audit-log')).data).not.toContainEqual(
        expect.objectContaining({ partner_id: erased.id }),
      )
      expect((await platform.get('/platform/overview')).partners).toBe(2)
    }

    const first = await start()
    const [recovered] = await Promise.all([
      first.as(recoverer).post(`${recoverer.path}/recover`, { since: ALWAYS }),
      first.as(deleter).delete(deleter.path),
      first.platform.delete(`/platform/partners/${erased.id}`),
    ])
    expect(recovered).toEqual({ count: ROWS })
    await expectAllToHold(first)
    expect((await first.platform.get('/platform/overview')).pending).toBeLessThan(ROWS)
    await first.stop('SIGKILL')

    const countLeft = async () => [
      await db().delivery.count({ where: { partnerId: deleter.id, status: { not: 'cancelled' } } }),
      await db().delivery.count({ where: { partnerId: recoverer.id, status: { not: 'pending' } } }),
      await db().event.count({ where: { partnerId: erased.id } }),
    ]
    await withData(env, async () => {
      expect(await countLeft()).not.toContain(0)
      for (const undo of allow) await undo()
    })

    const second = await start()
    await expectAllToHold(second)
    const unfinished = async () => /^\w+_unfinished_tasks (\d+)/m.exec(await metricsOf(second))![1]
    await expect.poll(unfinished, { timeout: 80_000 }).toBe('0')
    await second.stop('SIGKILL')
    await withData(env, async () => {
      expect(await countLeft()).toEqual([0, 0, 0])
      expect(await db().partner.count({ where: { id: erased.id } })).toBe(0)
    })
  },
)

async function metricsOf({ url, env }: { url: string; env: Env }) {
  return (await fetch(`${url}/api/metrics`, { headers: { authorization: `Bearer ${env.PLATFORM_API_KEY}` } })).text()
}
