import { createHmac } from 'node:crypto'
import ms from 'ms'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { putAlertSettings } from '@/lib/people/alerts/alert-settings'
import { warnOfOldSecrets } from '@/lib/people/alerts/warn-of-old-secrets'
import { db } from '@/lib/system/database'
import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { rotateSecret, setOverlap } from '@/lib/webhooks/endpoints/secrets'
import { addSchool } from '../support/in-process-school'
import { startRuntime } from '../support/runtime'

const DAY = 86_400

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => void (opened = await startRuntime()))
afterAll(() => opened.close())

/** A school in an overlap, whose receiver reads only the last `v1` and holds the old secret. */
async function startRotation(seconds: number) {
  const server = { secret: '', down: false }
  const { caller, endpoint, publish, receiver } = await addSchool(({ headers, body }, response) => {
    const { t, v1 } = Object.fromEntries(
      new URLSearchParams(`${headers['x-whiteboard-signature']}`.replaceAll(',', '&')),
    )
    const fits = v1 === createHmac('sha256', server.secret).update(`${t}.`).update(body).digest('hex')
    response.writeHead(server.down ? 500 : fits ? 204 : 400).end()
  })
  const { id } = endpoint
  server.secret = endpoint.secret
  const { secret: newSecret } = await rotateSecret(caller, id, seconds)
  const read = () => getEndpoint(caller.partnerId, id)
  async function deliver() {
    await publish()
    await workEndpoint(id, { signal: new AbortController().signal, pollMs: 50 }).done
    return (await read()).uses_old_secret
  }
  async function mailsAfter(time: ms.StringValue) {
    const run = () => warnOfOldSecrets(new Date(Date.now() + ms(time)), new AbortController().signal)
    await Promise.all([run(), run(), run()])
    return db().mail.findMany({ where: { partnerId: caller.partnerId }, orderBy: { id: 'asc' } })
  }
  return { caller, id, server, newSecret, receiver, read, deliver, mailsAfter }
}

test('`uses_old_secret` follows the last delivery, and lasts no longer than its overlap', async () => {
  const { caller, id, server, newSecret, read, deliver } = await startRotation(DAY)
  const oldSecret = server.secret
  expect((await read()).uses_old_secret).toBe(false)
  expect(await deliver()).toBe(true)
  server.down = true
  expect(await deliver()).toBe(true)
  Object.assign(server, { down: false, secret: newSecret })
  expect(await deliver()).toBe(false)
  server.secret = oldSecret
  expect(await deliver()).toBe(true)

  await db().endpoint.update({ where: { id }, data: { previousSecretExpiresAt: new Date(Date.now() - 1000) } })
  expect((await read()).uses_old_secret).toBe(false)
  await expect(setOverlap(caller, id, DAY)).rejects.toMatchObject({ code: 'no_overlap' })
  await rotateSecret(caller, id, DAY)
  expect((await read()).uses_old_secret).toBe(false)
})

test('an overlap can be lengthened and ended, and the audit log says so', async () => {
  const { caller, id, receiver, deliver } = await startRotation(60)
  const { previous_secret_expires_at: end } = await setOverlap(caller, id, 7 * DAY)
  expect(Date.parse(end!) - Date.now()).toBeGreaterThan(ms('6d'))
  expect(await deliver()).toBe(true)

  const ended = { previous_secret_expires_at: null, uses_old_secret: false, secret_version: 2 }
  expect(await setOverlap(caller, id, 0)).toMatchObject(ended)
  expect(await setOverlap(caller, id, 0)).toMatchObject(ended)
  expect(await db().endpoint.findUnique({ where: { id } })).toMatchObject({ previousSecret: null })
  await deliver()
  expect(receiver.requests.at(-1)!.headers['x-whiteboard-signature']).toMatch(/^t=\d+,v1=\w+$/)
  const log = await db().auditEntry.findMany({ where: { partnerId: caller.partnerId }, orderBy: { id: 'asc' } })
  expect(log.slice(-3).map(({ action }) => action)).toEqual([
    'secret.rotated',
    'secret.overlap_changed',
    'secret.overlap_ended',
  ])
})

test("one mail goes before each end, in the reader's language, while the old secret is needed", async () => {
  const { caller, id, server, newSecret, deliver, mailsAfter } = await startRotation(DAY)
  await putAlertSettings(caller, { emails: ['dev@school.test'], language: 'ru' })
  expect(await mailsAfter('13h')).toEqual([])
  await deliver()
  expect(await mailsAfter('11h')).toEqual([])
  expect(await mailsAfter('25h')).toEqual([])
  const [first] = await mailsAfter('13h')
  expect(first).toMatchObject({ recipient: 'dev@school.test', subject: expect.stringContaining('старый секрет') })
  expect(first!.text).toMatch(new RegExp(`действует до: 20.* UTC[^]*/endpoints/${id}`))
  expect(await mailsAfter('23h')).toHaveLength(1)

  await putAlertSettings(caller, { language: 'en' })
  await setOverlap(caller, id, 30 * DAY)
  expect(await mailsAfter('26d')).toHaveLength(1)
  expect((await mailsAfter('28d')).map(({ subject }) => subject)).toEqual([
    first!.subject,
    expect.stringContaining('old signing secret'),
  ])

  await setOverlap(caller, id, DAY)
  server.secret = newSecret
  await deliver()
  expect(await mailsAfter('23h')).toHaveLength(2)
})
