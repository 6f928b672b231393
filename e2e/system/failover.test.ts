import { expect, onTestFinished, test } from 'vitest'
import { openPool } from '@/lib/system/open-pool'
import { joined } from '../support/api'
import { connectPartner } from '../support/connect'
import { alterSystem, startReplicatedPostgres } from '../support/failover'
import { query } from '../support/postgres'
import { refusal } from '../support/run-command'
import { root, startService, type Service } from '../support/service'
import { waitFor } from '../support/wait'

async function start(options = {}, urlOf = (url: string) => url) {
  const cluster = await startReplicatedPostgres(options)
  onTestFinished(cluster.remove)
  const service = await startService({ env: { DATABASE_URL: urlOf(cluster.url), DELIVERY_TIMEOUT: '2s' } })
  onTestFinished(service.remove)
  return { cluster, service, ...(await connectPartner(service)) }
}

const healthOf = ({ url }: Service) =>
  fetch(`${url}/api/health`).then(async (answer) => [answer.status, (await answer.json()).status])

test('under load the primary dies and its standby is promoted: each accepted event is stored once, under its id', async () => {
  const { cluster, service, partner, received } = await start()
  const accepted: number[] = []
  let wanted = Infinity
  async function publish() {
    while (accepted.length < wanted) {
      const event = joined(partner.id)
      const { status, body } = await waitFor('an answer other than 503', async () => {
        const answer = await service.platform.call('POST', '/platform/events', event)
        return answer.status !== 503 && answer
      })
      expect(status).toBeLessThan(300)
      accepted.push(body.id)
    }
  }
  const publishing = Promise.all(Array.from({ length: 8 }, publish))
  await expect.poll(() => accepted.length).toBeGreaterThan(100)
  await cluster.failOver()
  wanted = accepted.length + 100
  await publishing

  const ids = accepted.toSorted((a, b) => a - b)
  const stored = await query(cluster.standby.url, 'SELECT id::int FROM events WHERE partner_id = $1 ORDER BY id', [
    partner.id,
  ])
  expect(stored.map(({ id }) => id)).toEqual(ids)
  await expect.poll(received).toEqual(ids)
  expect(await healthOf(service)).toEqual([200, 'ok'])
})

test('a primary that turns read-only is 503, and is left for a standby that was behind, with no id used twice', async () => {
  // With no target_session_attrs, and the standby first, the writable host is still the one chosen.
  const reverse = (url: string) => url.replace(/@(.*),(.*)\/postgres.*/, '@$2,$1/postgres')
  const { cluster, service, partner } = await start({ synchronous: false }, reverse)
  const { primary, standby } = cluster
  expect(await refusal(['start'], { ...service.env, DATABASE_URL: standby.url })).toContain('read-only server')

  await alterSystem(primary, 'default_transaction_read_only', 'on')
  await expect.poll(() => healthOf(service)).toEqual([503, 'database_unwritable'])
  expect((await service.platform.call('POST', '/platform/events', joined(partner.id))).status).toBe(503)
  await waitFor('a read', () => partner.api.get('/endpoints'))
  await alterSystem(primary, 'default_transaction_read_only', 'off')
  await expect.poll(() => healthOf(service)).toEqual([200, 'ok'])

  await alterSystem(standby, 'primary_conninfo', '')
  await waitFor(
    'replication to stop',
    async () => !(await query(primary.url, 'SELECT FROM pg_stat_replication')).length,
  )
  // The instance knows nothing of these ids, as if another had drawn them.
  const [lost] = await query(primary.url, `SELECT setval('events_id_seq', 500000)::int AS id`)
  await alterSystem(primary, 'default_transaction_read_only', 'on')
  await cluster.promote()
  const next = await waitFor('a publish', () => partner.publish())
  expect(next.id).toBeGreaterThan(lost!.id)

  // The former primary takes writes again, and the connections to the new one are lost.
  await alterSystem(primary, 'default_transaction_read_only', 'off')
  await standby.crash()
  await expect.poll(() => healthOf(service)).toEqual([503, 'database_away'])
  await standby.start()
  const last = await waitFor('a publish', () => partner.publish())
  expect(await query(standby.url, 'SELECT FROM events WHERE id IN ($1, $2)', [next.id, last.id])).toHaveLength(2)

  // A start has seen neither, and the former primary comes first.
  const { pool, close } = await openPool(root, { dataDir: '', databaseUrl: cluster.url })
  onTestFinished(close)
  expect((await pool.query('SELECT inet_server_port() AS port')).rows).toEqual([{ port: standby.port }])
})
