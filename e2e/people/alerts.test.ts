import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { putAlertSettings } from '@/lib/people/alerts/alert-settings'
import { partnerByMail } from '@/lib/people/alerts/audiences'
import { raiseAlerts } from '@/lib/people/alerts/raise-alerts'
import { sendDueMails } from '@/lib/people/mail/mail-queue'
import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { putPartner } from '@/lib/partners/put-partner'
import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { getPartner } from '@/lib/service/partners/partner-health'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { db } from '@/lib/system/database'
import type { Prisma } from '@/lib/system/generated/client'
import { addSchool } from '../support/in-process-school'
import { addHistory } from '../support/history'
import { type Mailpit, startMailpit } from '../support/mailpit'
import { answering } from '../support/receiver-answers'
import { addCaller, PLATFORM, startRuntime } from '../support/runtime'

const FAILING = 'Webhooks are failing: школа.test'
const RECOVERED = 'Webhooks are working again: школа.test'

let mailpit: Mailpit
let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  mailpit = await startMailpit()
  opened = await startRuntime({ env: mailpit.env })
})
afterAll(async () => {
  await opened.close()
  await mailpit.remove()
})

let now = Date.now()
const newAddress = () => `dev-${randomUUID()}@school.test`

async function runAfter(minutes: number) {
  now += minutes * 60_000
  const { signal } = new AbortController()
  await raiseAlerts(partnerByMail, new Date(now), signal)
  await sendDueMails(signal, () => new Date(now))
}

/** A partner whose endpoint has just begun to fail. */
async function startOutage(emails: string[], settings: Partial<Prisma.EndpointUncheckedCreateInput> = {}) {
  const caller = await addCaller()
  const { partnerId } = caller
  await putAlertSettings(caller, { emails })
  const { id } = await db().endpoint.create({
    data: {
      id: randomUUID(),
      partnerId,
      url: new URL('https://школа.test/hook?token=private').href,
      maxInFlight: 1,
      failingSince: new Date(now),
      lastError: 'http_status',
      lastStatusCode: 502,
      ...settings,
    },
  })
  const recover = () =>
    db().endpoint.update({
      where: { id },
      data: { failingSince: null, lastError: null, lastDeliveredAt: new Date(now) },
    })
  return { caller, partnerId, id, recover }
}

test('racing runs mail each address once after 15 minutes, and once on recovery', async () => {
  const emails = [newAddress(), newAddress()]
  const { id, recover } = await startOutage(emails)
  await runAfter(14)
  expect(await mailpit.mailTo(emails[0]!)).toEqual([])
  await Promise.all([runAfter(1), runAfter(0), runAfter(0), runAfter(0)])
  await runAfter(600)
  await recover()
  await Promise.all([runAfter(1), runAfter(0), runAfter(0), runAfter(0)])
  await runAfter(600)

  for (const email of emails) expect(await mailpit.subjectsTo(email)).toEqual([FAILING, RECOVERED])
  const { Text } = await mailpit.waitForMail(emails[0]!)
  expect(Text).toContain('HTTP 502')
  expect(Text).toContain(`/endpoints/${id}`)
  expect(Text).not.toContain('private')
})

test("the mail gives the last attempt's diagnosis in the reader's language, without the URL's query", async () => {
  const { caller, endpoint, receiver, publish } = await addSchool(
    answering(301, '', { Location: '/hook/?key=private' }),
  )
  const email = newAddress()
  await putAlertSettings(caller, { emails: [email], language: 'ru' })
  await publish()
  await workEndpoint(endpoint.id, { signal: new AbortController().signal, pollMs: 50 }).done
  await db().endpoint.update({ where: { id: endpoint.id }, data: { failingSince: new Date(now) } })
  await runAfter(15)
  const { Text } = await mailpit.waitForMail(email)
  expect(Text).toContain(`Замените адрес эндпоинта на ${receiver.url}/?…`)
  expect(Text).not.toContain('private')
})

test('with no addresses, each teammate is told in their own language, and a name stays text', async () => {
  const { partnerId } = await startOutage([])
  await putPartner(PLATFORM, partnerId, '<b>Школа</b>\r\nBcc: other@school.test')
  // Nobody can be told yet, and the alert keeps until someone can.
  await runAfter(20)
  const team = ['en', 'ru'].map((locale) => ({
    id: randomUUID(),
    email: newAddress(),
    passwordHash: '',
    locale,
  }))
  await db().account.createMany({ data: team })
  await db().membership.createMany({ data: team.map(({ id }) => ({ accountId: id, partnerId, role: 'viewer' })) })
  await runAfter(1)

  expect(await mailpit.subjectsTo(team[0]!.email)).toEqual([FAILING])
  expect(await mailpit.mailTo(team[1]!.email)).toMatchObject([
    {
      Subject: 'Вебхуки не доходят: школа.test',
      Text: expect.stringContaining('Партнёр: <b>Школа</b> Bcc: other@school.test'),
      HTML: '',
    },
  ])
})

test('a listed teammate is told in their own language, until they are removed', async () => {
  const [email, other] = [newAddress(), newAddress()]
  const { caller, partnerId, recover } = await startOutage([email, other])
  const memberships = { create: { partnerId, role: 'developer' } } as const
  const { id } = await db().account.create({ data: { id: email, email, passwordHash: '', locale: 'ru', memberships } })
  await runAfter(15)
  await removeTeammate(caller, null, id)
  await recover()
  await runAfter(1)
  expect(await mailpit.subjectsTo(email)).toEqual(['Вебхуки не доходят: школа.test'])
  expect(await mailpit.subjectsTo(other)).toEqual([FAILING, RECOVERED])
})

test('the recovery mail counts missed events as the API and the console do', async () => {
  const email = newAddress()
  const { partnerId, id, recover } = await startOutage([email])
  await runAfter(15)
  await addHistory(partnerId, id, 627, 'undelivered', 2)
  await addHistory(partnerId, id, 3, 'pending')
  await recover()
  await runAfter(1)
  const { missed } = (await getEndpoint(partnerId, id)).health
  expect([missed!.count, (await getPartner(partnerId)).missed!.count]).toEqual([627, 627])
  const { Subject, Text } = await mailpit.waitForMail(email, 2)
  expect(Subject).toBe(RECOVERED)
  expect(Text).toMatch(/Undelivered: 627\s/)
  expect(Text).toContain(`recovered until: ${missed!.first_erased_at.slice(0, 10)}`)
})

test('alerts outlast the mail server being down, and keep their order', async () => {
  const email = newAddress()
  const { recover } = await startOutage([email])
  await mailpit.stop()
  await runAfter(15)
  await recover()
  for (let hour = 0; hour < 5; hour++) await runAfter(60)
  await mailpit.start()
  expect(await mailpit.mailTo(email)).toEqual([])
  await runAfter(10)
  expect(await mailpit.subjectsTo(email)).toEqual([FAILING, RECOVERED])
})

test('an address that the mail server refuses for good is tried once, and holds up no other', async () => {
  const email = newAddress()
  const { partnerId } = await startOutage(['refused@school.test', email])
  await runAfter(15)
  expect(await mailpit.subjectsTo(email)).toEqual([FAILING])
  expect(await db().mail.findMany({ where: { partnerId } })).toEqual([])
})

test.each([{ paused: true }, { sandbox: true }, { deletedAt: new Date() }])('no alert for %j', async (settings) => {
  const email = newAddress()
  await startOutage([email], settings)
  await runAfter(60)
  expect(await mailpit.mailTo(email)).toEqual([])
})
