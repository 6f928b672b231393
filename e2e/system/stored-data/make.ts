// Makes a new fixture through the API: `npx tsx e2e/system/stored-data/make.ts`, after a build.
// It is named after the newest migration. Earlier fixtures stay as they are, since such data is out there.
// Then run keep-release.ts on it.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { migrationNames } from '@/lib/system/migrate'
import { apiClient } from '../../support/api'
import { ANNA, BOTH, reporter } from '../../support/lessons'
import { query, startPostgres } from '../../support/postgres'
import { startReceiver } from '../../support/receiver'
import { root, spawnCommand, startService } from '../../support/service'
import { cookieJar, memberCookie, operatorCookie, partnerCookie } from '../../support/sign-in'
import { freePort, waitFor } from '../../support/wait'

const postgres = await startPostgres({ fsync: false })
const rowIn = (table: string, where = 'true') =>
  waitFor(`a row in ${table}`, async () => (await query(postgres.url, `SELECT FROM ${table} WHERE ${where}`)).length)
// Nothing listens here, so mail and wakes stay in their tables.
const away = `127.0.0.1:${await freePort()}`
const env = {
  DATABASE_URL: postgres.url,
  RETRY_SCHEDULE: '50ms',
  DELIVERY_TIMEOUT: '1m',
  SMTP_URL: `smtp://${away}`,
  MAIL_FROM: 'webhooks@studio.test',
}
const first = await startService({ env })
const { platform } = first
const receiver = await startReceiver(({ path }, response) => {
  if (path.endsWith('/failing')) response.writeHead(500).end('Ошибка <script>')
  else if (!path.endsWith('/hanging')) response.writeHead(204).end()
})

const school = await first.addPartner('school-1')
const { api } = school
const add = (name: string, more: object = {}) => api.post('/endpoints', { url: `${receiver.url}/${name}`, ...more })
const pause = ({ id }: { id: string }) => api.patch(`/endpoints/${id}`, { paused: true })
await operatorCookie(first)
await partnerCookie(first, school.id)
const member = apiClient(first.url, await memberCookie(first, school.id, 'dev@school.test'))
await member.put('/alert-settings', { emails: ['alerts@school.test'], language: 'ru' })
await cookieJar(first.url).signIn('dev@school.test', 'not the password')

await add('healthy', { url: receiver.url.replace('://', '://user:password@'), headers: { 'X-Token': 'token' } })
await add('failing', { event_types: ['lesson.ended'], description: 'Биллинг', max_in_flight: 1 })
const sandbox = await add('sandbox', { sandbox: true })
const deleted = await pause(await add('deleted', { event_types: ['balance.low'] }))
const hanging = await add('hanging', { event_types: ['lesson.started'] })
await api.post(`/endpoints/${sandbox.id}/rotate-secret`)
await api.post(`/endpoints/${sandbox.id}/test`, { type: 'balance.exhausted' })
await api.post('/webhook/test', { message: 'Проверка' })
const publication = {
  partner_id: school.id,
  type: 'participant.joined',
  data: { lesson_id: 'published', external_id: null, role: 'student', name: 'Ёжик 👩‍🏫 \u2028/<&>"\\' },
  idempotency_key: 'joined-1',
}
const published = await platform.post('/platform/events', publication)
const topUp = { seconds: 100, idempotency_key: 'top-up-1' }
await platform.put(`/platform/partners/${school.id}/balance`, { seconds: 3600 })
await platform.post(`/platform/partners/${school.id}/balance/top-ups`, topUp)
const report = reporter(platform, school.id, 'finished', Date.now() - 3_600_000)
for (const [second, people] of [
  [0, [ANNA]],
  [10, BOTH],
  [130, BOTH],
  [150, []],
  [600, []],
] as const)
  await report(second, [...people])

// Whatever time will change belongs to a second school, whose answers are not recorded.
const busy = await first.addPartner('school-2')
await platform.post(`/platform/partners/${busy.id}/invitations`, { email: 'invited@school.test' })
const reportLive = reporter(platform, busy.id, 'live', Date.now() - 61_000)
for (const second of [0, 61]) await reportLive(second, BOTH)

await api.delete(`/endpoints/${deleted.id}`)
await Promise.all([rowIn('mails'), rowIn('leases', `endpoint_id = '${hanging.id}'`)])
await pause(hanging)
await waitFor('the rest to settle', async () => (await api.get('/deliveries?status=pending')).data.length === 1)
await first.stop('SIGKILL')

await rowIn('heartbeat', `at < now() - interval '4 s'`)
const second = await startService({ env: { ...first.env, INNGEST_DEV: `http://${away}` } })
const waking = apiClient(second.url, busy.key)
const idle = await waking.put('/webhook', { url: receiver.url, event_types: ['balance.low'] })
await waking.post('/webhook/test')
await Promise.all([rowIn('endpoint_runs'), rowIn('outages')])
await waking.patch(`/endpoints/${idle.id}`, { paused: true })

const reader = apiClient(second.url, school.key)
const answers: Record<string, unknown> = {}
// The end of a rotation's overlap is shown only until it has passed.
const timeless = (body: unknown) =>
  JSON.parse(JSON.stringify(body, (key, value) => (/expires_at$/.test(key) ? undefined : value)))
const record = async (path: string) => (answers[path] = timeless(await reader.get(path)))
for (const path of ['/audit-log', '/events', '/api-keys', '/balance', '/deliveries?q=finished']) await record(path)
for (const path of ['/deliveries', '/lesson-sessions']) {
  for (const { id } of (await record(path)).data) await record(`${path}/${id}`)
}
await record('/endpoints')
await second.stop('SIGKILL')

const file = join(first.env.DATA_DIR!, 'backup.gz')
assert.equal(await spawnCommand(['backup', file], first.env).exited, 0)
const name = join(import.meta.dirname, migrationNames(root).at(-1)!)
const facts = { key: school.key, busyKey: busy.key, hanging, publication, published, topUp, answers }
writeFileSync(`${name}.jsonl`, gunzipSync(readFileSync(file)), { flag: 'wx' })
writeFileSync(`${name}.json`, `${JSON.stringify(facts, null, 2)}\n`, { flag: 'wx' })
await Promise.all([first.remove(), receiver.close(), postgres.remove()])
