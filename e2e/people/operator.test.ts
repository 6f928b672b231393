import { readdirSync, rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createOperatorLink } from '@/lib/people/accounts/operator-link'
import { apiClient } from '../support/api'
import { type Env, SECRET_KEY, spawnCommand, startService, temporaryFolder } from '../support/service'
import { cookieJar, PASSWORD } from '../support/sign-in'

const linkIn = (output: string) => /http\S+\/link#\w+/.exec(output)?.[0] ?? ''

async function resetOperator(env: Env) {
  const { exited, output } = spawnCommand(['reset-operator'], env)
  return { code: await exited, output: output() }
}

test('the operator is set up by the printed link, and reset while the embedded database is in use', async () => {
  const service = await startService({ database: 'embedded' })
  onTestFinished(service.remove)
  const browser = () => cookieJar(service.url)
  const overview = async (jar: ReturnType<typeof browser>) =>
    (await apiClient(service.url, jar.headers()).call('GET', '/platform/overview')).status
  const chosen = { email: 'operator@studio.test', password: PASSWORD }
  const setup = linkIn(service.output())

  const sign = (secretKey: string, lifetimeMs: number) =>
    createOperatorLink({ publicUrl: service.url, secretKey }, lifetimeMs)
  for (const link of [sign(SECRET_KEY, -1), sign(`other ${SECRET_KEY}`, 600_000)]) {
    expect(await browser().redeem(link, chosen)).toBe('link_invalid')
  }
  const earlier = sign(SECRET_KEY, 600_000)
  const first = browser()
  expect(await first.redeem(setup, { password: PASSWORD })).toBe('invalid_request')
  expect(await first.redeem(setup, chosen)).toBeNull()
  expect(await overview(first)).toBe(200)
  for (const link of [setup, earlier]) expect(await browser().redeem(link, chosen)).toBe('link_invalid')

  const path = `/platform/partners/${(await service.addPartner()).id}/invitations`
  const invited = await apiClient(service.url, first.headers()).post(path, { email: 'dev@school.test' })
  await browser().redeem(invited.url, { password: PASSWORD })
  const reset = linkIn((await resetOperator({ ...service.env, PORT: new URL(service.url).port })).output)
  expect(reset).toContain(service.url)
  const second = browser()
  expect(await second.redeem(reset, { ...chosen, email: 'dev@school.test' })).toBe('account_exists')
  expect(await second.redeem(reset, { ...chosen, password: 'a new password' })).toBeNull()
  expect([await overview(first), await overview(second)]).toEqual([401, 200])
  expect(await browser().signIn(chosen.email)).toBe('wrong_password')
  expect(await browser().signIn(chosen.email, 'a new password')).toBeNull()
  expect((await service.platform.get('/platform/partners')).data).toMatchObject([{ status: 'no_endpoints' }])

  await service.stop()
  const again = await startService({ database: 'embedded', env: service.env })
  await again.stop()
  expect(linkIn(again.output())).toBe('')
})

test("with another folder's settings, the command says so and makes no key", async () => {
  const DATA_DIR = temporaryFolder()
  onTestFinished(() => rmSync(DATA_DIR, { recursive: true }))
  expect(await resetOperator({ DATA_DIR })).toEqual({ code: 1, output: expect.stringContaining('holds no secret key') })
  expect(readdirSync(DATA_DIR)).toEqual([])
})
