import { createHmac } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createWorkplace, untilListening } from '../sdk/workplace'
import { apiClient, joined } from '../support/api'
import { needs } from '../support/needs'
import { startReceiver } from '../support/receiver'
import { proxyTo } from '../support/receiver-answers'
import { root, startService } from '../support/service'
import { freePort } from '../support/wait'
import { deployReceivers } from './deployed-receivers'

const guide = readFileSync(join(root, 'docs/switching.md'), 'utf8')
const blocks = [...guide.matchAll(/```sh\n([^]*?)```/g)].map(([, code]) => code!)

const SECRETS = { express: 'sk-live.Old/Secret+0==', django: `d$j'"\\an;go,<&>secret#1`, php: '0'.repeat(16) }

test('the guide, step by step and back: schools that nobody touches miss nothing', async () => {
  needs('curl')
  const workplace = createWorkplace()
  let service = await startService({ database: 'postgres', env: { PORT: String(await freePort()) } })
  onTestFinished(async () => void (await Promise.all([workplace.remove(), service.remove()])))
  const { commands, env } = await deployReceivers(workplace, service.url)

  const schools = await Promise.all(
    (['express', 'django', 'php'] as const).map(async (id) => {
      const [port, secret] = [await freePort(), SECRETS[id]]
      const own = { ...env, PORT: String(port), WB_WEBHOOK_SECRET: secret }
      await untilListening(workplace.start(commands[id](port), { env: own }), port)
      const proxy = await startReceiver(proxyTo(port))
      onTestFinished(proxy.close)
      return { id, secret, port, proxy, key: `Old:${id}/key+0123456789`, owed: [] as string[] }
    }),
  )

  let lastId = 0
  async function oldSystemSends() {
    for (const { id, secret, port, owed } of schools) {
      const event = { id: ++lastId, type: 'participant.joined', created_at: '', data: { name: `old ${lastId}` } }
      const [body, t] = [JSON.stringify(event), Math.floor(Date.now() / 1000)]
      const v1 = createHmac('sha256', secret).update(`${t}.${body}`).digest('hex')
      const headers = { 'content-type': 'application/json', 'x-whiteboard-signature': `t=${t},v1=${v1}` }
      expect((await fetch(`http://127.0.0.1:${port}/hook`, { method: 'POST', headers, body })).status, id).toBe(204)
      owed.push(event.data.name)
    }
  }
  async function platformPublishes() {
    for (const { id, owed } of schools) {
      owed.push(`Ёжик ${owed.length}`)
      await service.platform.post('/platform/events', joined(id, { name: owed.at(-1) }))
    }
  }
  async function expectNothingMissed() {
    for (const { id, port, owed } of schools) {
      const kept = async () => {
        const bodies: string[] = await (await fetch(`http://127.0.0.1:${port}/stored`)).json()
        return bodies.flatMap((body) => JSON.parse(body).data.name ?? []).sort()
      }
      await expect.poll(kept, { message: id }).toEqual(owed.toSorted())
    }
  }
  function exportSchools(balance: number) {
    const rows = schools.map(({ id, key, proxy, secret }) => [id, `Школа ${id}`, balance, key, proxy.url, secret, 'f'])
    // A second endpoint that the old system has turned off, with a secret long since replaced.
    rows.push(['php', '', '', '', schools[2]!.proxy.url, 'a-secret-from-last-year', 't'])
    const lines = rows.map((cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(';'))
    const top = ['Школы;;', '', 'ID;Name;Balance_Seconds;API_Key;URL;Secret;Paused']
    writeFileSync(join(workplace.folder, 'schools.csv'), [...top, ...lines, ';;;;;;'].join('\r\n'))
  }
  const unplayed = [...blocks]
  let printed = ''
  async function playNextBlock() {
    const command = `whiteboard-webhooks() { node "${join(root, 'dist/cli.js')}" "$@"; }\n${unplayed.shift()}`
    const values = { API: `${service.url}/api/v1`, LAST_ID: String(lastId), SCHOOL: 'php' }
    const output = await workplace.run(['bash', '-euo', 'pipefail', '-c', command], {
      env: { ...service.env, ...values },
    })
    printed += output
    return output
  }

  // 1. Import. The old system goes on.
  await oldSystemSends()
  exportSchools(90_000)
  expect(await playNextBlock()).toMatch(/Dry run: 3 created.*Imported: 3 created, 0 updated, 0 unchanged, 0 refused/s)
  await oldSystemSends()

  // 2. Check, with a restart while one school has yet to answer.
  const slow = schools[0]!
  slow.proxy.respond(() => {})
  await playNextBlock()
  await expect.poll(() => slow.proxy.requests.length).toBeGreaterThan(0)
  await service.stop()
  printed += service.output()
  slow.proxy.respond(proxyTo(slow.port))
  service = await startService({ env: service.env })
  await expect.poll(() => service.platform.get('/platform/endpoint-checks/counts')).toMatchObject({ waiting: 0 })
  expect(await playNextBlock()).toMatch(/"refuses":1,"unclear":0,"accepts_anything":0,"accepts":3.*"partner_id":"php"/)
  expect((await service.platform.get('/platform/endpoint-checks?verdict=accepts')).data).toMatchObject(
    Array(3).fill({ paused: true, failures: [] }),
  )

  // 3. The old system issues its last ids. They are far above any that this installation has skipped to.
  for (let round = 0; round < 3; round++) await oldSystemSends()
  lastId += 900_000_000
  await oldSystemSends()
  exportSchools(80_000)

  // 4. Import again. Events now wait here.
  expect(await playNextBlock()).toContain('Imported: 0 created, 3 updated, 0 unchanged, 0 refused')
  await platformPublishes()
  for (const { key } of schools) {
    const api = apiClient(service.url, key)
    expect(await api.get('/balance')).toMatchObject({ balance_seconds: 80_000 })
    expect(await api.get('/webhook')).toMatchObject({ paused: true, health: { pending: 1 } })
    expect((await api.get('/events')).data.map(({ id }: { id: number }) => id > lastId)).toEqual([true])
  }

  // 5. Resume. An imported secret can then be rotated like any other, while the receiver keeps the old one.
  expect(await playNextBlock()).toContain('Imported: 0 created, 3 updated')
  await expectNothingMissed()
  for (const { key } of schools) {
    const api = apiClient(service.url, key)
    await api.post(`/endpoints/${(await api.get('/webhook')).id}/rotate-secret`)
  }
  await platformPublishes()
  await expectNothingMissed()

  // 6. Back up.
  await playNextBlock()
  expect(existsSync(join(workplace.folder, 'after-the-switch.jsonl.gz'))).toBe(true)

  // Going back. What is still pending is owed to the endpoint that stays paused.
  await expect.poll(() => service.platform.get('/platform/overview')).toMatchObject({ pending: 2 })
  expect(await playNextBlock()).toContain('"pending":2')
  const figures = await playNextBlock()
  expect(figures).toContain('"balance_seconds":80000')
  await service.stop()
  lastId = Number(/"last_event_id":(\d+)/.exec(figures)![1])
  await oldSystemSends()
  await expectNothingMissed()

  expect(unplayed).toEqual([])
  for (const { key, secret } of schools) {
    for (const hidden of [key, secret]) expect(printed + service.output()).not.toContain(hidden)
  }
}, 300_000)
