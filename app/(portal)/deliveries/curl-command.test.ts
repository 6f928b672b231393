import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { testAuthority } from '@/e2e/support/certificates'
import { needs } from '@/e2e/support/needs'
import { startReceiver, verifiesWithStripe } from '@/e2e/support/receiver'
import { curlCommand } from './curl-command'

const secret = 'whsec_forCurl0123456789'
const receiver = await startReceiver()
const { caFile } = await testAuthority()
beforeAll(() => {
  needs('curl')
  needs('openssl')
})
afterAll(() => receiver.close())

async function paste(shell: string, command: string, secretVariable: string | undefined) {
  const env = {
    NODE_ENV: 'test',
    PATH: process.env.PATH,
    CURL_CA_BUNDLE: caFile,
    WB_WEBHOOK_SECRET: secretVariable,
  } as const
  receiver.requests.length = 0
  await promisify(execFile)(shell, ['-c', command], { env })
  return receiver.requests[0]!
}

const commandFor = (body: string, path = '') =>
  curlCommand({
    url: receiver.url + path,
    body,
    headers: { 'X-Token': `it's "$HOME"`, 'X-Whiteboard-Signature': 't=1,v1=0' },
  })

const awkward = [
  "'",
  '"',
  '\\',
  '$(echo a)',
  '`echo b`',
  '$HOME',
  '!!',
  '%s',
  '@',
  '\n',
  '\x7f',
  '\x9b',
  '\u2028',
  '\u202e',
  'Ёжик 👩‍🏫',
  '7',
]

test.each(['sh', 'bash'])('in %s, any text arrives byte for byte, freshly signed', async (shell) => {
  const name = fc
    .array(fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary' })))
    .map((parts) => parts.join(''))
  const property = fc.asyncProperty(name, async (name) => {
    const body = JSON.stringify({ name })
    const command = commandFor(body)
    expect(command.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
    const request = await paste(shell, command, secret)
    expect(request.body.toString()).toBe(body)
    expect(verifiesWithStripe(request, secret)).toBe(true)
  })
  await fc.assert(property, { seed: 1, numRuns: 12, examples: [[awkward.join('')]] })
})

test("keeps the path and the endpoint's headers, and takes a secret with a trailing newline", async () => {
  const path = "/../a?ids[]=1&b={c,d}&e='$f'"
  const request = await paste('sh', commandFor('{}', path), `${secret}\n`)
  expect(request).toMatchObject({ path: `/hook${path}`, headers: { 'x-token': `it's "$HOME"` } })
  expect(verifiesWithStripe(request, secret)).toBe(true)
})

test('with no secret it names the variable, and sends nothing', async () => {
  await expect(paste('bash', commandFor('{}'), undefined)).rejects.toMatchObject({
    stderr: expect.stringContaining('WB_WEBHOOK_SECRET'),
  })
  expect(receiver.requests).toEqual([])
})
