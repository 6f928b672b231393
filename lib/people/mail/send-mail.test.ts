import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { createInterface } from 'node:readline'
import { expect, onTestFinished, test, vi } from 'vitest'
import { setRuntime, type Runtime } from '@/lib/system/runtime'
import { isOnThisHost } from '@/lib/system/is-on-this-host'
import { isRefusedForGood, sendMail } from './send-mail'

vi.mock('@/lib/system/is-on-this-host', { spy: true })

/** Sends a letter to a server with no STARTTLS, which gives these replies to commands; "." is the letter's end. */
async function sendTo(credentials: string, replies: Record<string, string> = {}) {
  const usual: Record<string, string> = {
    EHLO: '250-hello\r\n250 AUTH PLAIN',
    STARTTLS: '502 not here',
    AUTH: '235 welcome',
    DATA: '354 go on',
  }
  const commands: string[] = []
  const server = createServer((socket) => {
    socket.on('error', () => {}).write('220 ready\r\n')
    createInterface(socket).on('line', (line) => {
      if (commands.at(-1) === 'DATA' && line !== '.') return
      const [command = ''] = line.split(' ')
      commands.push(command)
      socket.write(`${replies[command] ?? usual[command] ?? '250 fine'}\r\n`)
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const url = `smtp://${credentials}127.0.0.1:${(server.address() as AddressInfo).port}`
  setRuntime({ settings: { mail: { url, from: 'webhooks@studio.test' } } } as Runtime)
  const error = await sendMail('dev@school.test', { subject: 'Hello', text: 'Hello' }).catch((error) => error)
  return { commands, error }
}

test('a password crosses no network in clear', async () => {
  expect(await sendTo('user:password@')).toMatchObject({ error: undefined, commands: expect.arrayContaining(['AUTH']) })

  vi.mocked(isOnThisHost).mockReturnValue(false)
  onTestFinished(() => void vi.mocked(isOnThisHost).mockReset())
  const { commands, error } = await sendTo('user:password@')
  expect(commands).toEqual(['EHLO', 'STARTTLS'])
  expect(error.message).toContain('STARTTLS')
  expect(isRefusedForGood(error)).toBe(false)
  expect((await sendTo('')).error).toBeUndefined()
})

test('only loopback is on this host', () => {
  const judge = (host: string) => isOnThisHost(new URL(`smtp://${host}:25`))
  expect(['LocalHost', '127.0.0.2', '[::1]'].map(judge)).toEqual([true, true, true])
  expect(['mail', 'localhost.school.test', '127.0.0.1.school.test', '10.0.0.1'].some(judge)).toBe(false)
})

test.each([
  ['RCPT', '550 no such user', true],
  ['MAIL', '553 not from you', true],
  ['.', '554 spam', true],
  ['RCPT', '450 greylisted', false],
  ['.', '451 later', false],
  // The operator can mend these, and then the letter will go.
  ['AUTH', '535 wrong password', false],
  ['MAIL', '530 sign in first', false],
])('%s answered with "%s" is final: %s', async (command, reply, final) => {
  const { error } = await sendTo('user:password@', { [command]: reply })
  expect([error.response, isRefusedForGood(error)]).toEqual([reply, final])
})
