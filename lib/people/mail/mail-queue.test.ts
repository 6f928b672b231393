import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { reencrypt } from '@/bin/commands/reencrypt'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { SECRET_KEY } from '@/e2e/support/service'
import { inspectLink } from '@/lib/people/accounts/find-link'
import { inviteTeammate, mailInvitation } from '@/lib/people/accounts/invite-teammate'
import { requestReset } from '@/lib/people/accounts/reset-links'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { createCipher } from '@/lib/system/cipher'
import { db } from '@/lib/system/database'
import { queueAlerts, sendDueMails } from './mail-queue'
import { sendMail } from './send-mail'

// Real mail servers are in send-mail.test.ts and e2e/people.
vi.mock('./send-mail', { spy: true })

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  const env = { SMTP_URL: 'smtp://127.0.0.1:1', MAIL_FROM: 'webhooks@studio.test', LOG_LEVEL: 'silent' }
  opened = await startRuntime({ env })
})
afterAll(() => opened.close())
beforeEach(async () => {
  await db().mail.deleteMany()
  vi.mocked(sendMail).mockRejectedValue(Object.assign(new Error('421 busy'), { code: 'EPROTOCOL', responseCode: 421 }))
})

const newAddress = () => `dev-${randomUUID()}@school.test`

/** The server works again after these minutes. Returns the texts that it then gets. */
async function sentAfter(minutes: number) {
  const { mock } = vi.mocked(sendMail).mockClear().mockResolvedValue()
  const run = () => sendDueMails(new AbortController().signal, () => new Date(Date.now() + minutes * 60_000))
  await Promise.all([run(), run()])
  return mock.calls.map(([, { text }]) => text)
}

async function invite() {
  const [caller, email] = [await addCaller(), newAddress()]
  const again = async () => mailInvitation(await inviteTeammate(caller, null, { email }))
  return { caller, email, again, ...(await again()) }
}

async function askForResets(count: number) {
  const email = newAddress()
  const { partnerId } = await addCaller()
  await db().account.create({
    data: { id: email, email, passwordHash: '', locale: 'en', memberships: { create: { partnerId, role: 'owner' } } },
  })
  for (let ask = 0; ask < count; ask++) await requestReset(email)
  await expect.poll(() => db().mail.count({ where: { failures: 1 } })).toBe(count)
}

test('resets that meet a busy server are each sent once when it is back', async () => {
  await askForResets(3)
  expect(new Set(await sentAfter(1)).size).toBe(3)
  expect(await sentAfter(60)).toEqual([])
})

test('an invitation waits encrypted, also through a change of key, and behind no alert', async () => {
  const { caller, email, again, mailed, mail_queued } = await invite()
  expect([mailed, mail_queued]).toEqual([false, true])
  expect((await opened.pool.query('SELECT mails::text FROM mails')).rows[0].mails).not.toContain('/link#')

  const alert = { partnerId: caller.partnerId, recipient: email, subject: 'Alert', text: 'Alert' }
  await queueAlerts(db(), [alert], new Date(Date.now() + 3_600_000))
  const client = await opened.pool.connect()
  await client.query('BEGIN')
  await reencrypt(client, SECRET_KEY, 'another key')
  const { rows } = await client.query('SELECT text FROM mails ORDER BY id')
  await client.query('ROLLBACK').finally(() => client.release())
  const linkIn = (text: string) => inspectLink(/#(\w+)/.exec(text)![1]!)
  const first = createCipher('another key').decrypt(rows[0].text)
  expect([await linkIn(first), rows[1].text]).toMatchObject([{ email }, 'Alert'])

  await again()
  await expect(linkIn(first)).rejects.toMatchObject({ code: 'link_invalid' })
  expect(await Promise.all((await sentAfter(1)).map(linkIn))).toMatchObject([{ email }])
})

test("a link that has expired, or is an erased partner's, is never mailed", async () => {
  await askForResets(1)
  await erasePartner((await invite()).caller)
  expect(await db().mail.count()).toBe(1)
  expect(await sentAfter(121)).toEqual([])
})
