import { once } from 'node:events'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { LedgerEntry } from '@/lib/contract/ledger'
import type { LessonSession } from '@/lib/contract/lessons'
import { addPartner, apiClient } from '../support/api'
import { startDemo } from '../support/demo'
import { temporaryFolder } from '../support/service'

test('the demo opens with a day of lessons, serves any partner, and leaves nothing behind', async () => {
  const folder = temporaryFolder()
  // Either of these would stop a real start.
  writeFileSync(join(folder, '.env'), 'LESSON_IDLE=never\n')
  const { demo, output } = await startDemo(folder, { DATABASE_URL: 'not a URL' })
  expect(output()).toMatch(/http:\S+\/link#\w+[^]*export WB_API_KEY=wbk_/)
  const exported = (name: string) => new RegExp(`^export ${name}=(\\S+)$`, 'm').exec(output())![1]!
  const url = exported('WB_API_URL')

  const school = apiClient(url, exported('WB_API_KEY'))
  const sessions: LessonSession[] = (await school.get('/lesson-sessions')).data
  expect(sessions.filter(({ status }) => status === 'ended').length).toBeGreaterThanOrEqual(15)
  expect(sessions.some(({ status }) => status === 'counting')).toBe(true)
  expect(Date.now() - Date.parse(sessions.at(-1)!.started_at)).toBeGreaterThan(23 * 3_600_000)
  expect((await school.get('/balance')).balance_seconds).toBeGreaterThan(0)
  const monthAgo = new Date(Date.now() - 31 * 86_400_000).toISOString().slice(0, 7)
  expect((await school.get(`/statements/${monthAgo}`)).sessions).toBeGreaterThan(200)
  expect((await school.get('/ledger?kind=top_up')).data.every(({ seconds }: LedgerEntry) => seconds > 0)).toBe(true)
  await expect.poll(async () => (await school.get('/stats')).total.failed).toBeGreaterThan(0)

  const { id, api } = await addPartner(url, apiClient(url, exported('PLATFORM_API_KEY')))
  const endpoint = await api.put('/webhook', { url: exported('RECEIVER_URL') })
  for (let count = 0; count < 10; count++) await api.post('/webhook/test')
  await expect.poll(() => output().split(`204 verified  ${id}`).length - 1).toBe(10)
  expect((await api.post(`/endpoints/${endpoint.id}/checks`)).passed).toBe(true)
  await expect.poll(output).toContain('400 refused')

  // The replayed day would scroll the link off the screen.
  expect(output()).not.toMatch(/"lesson_id":"lesson-10(0\d|1[0-6])"/)

  demo.kill('SIGINT')
  expect(await once(demo, 'close')).toEqual([0, null])
  expect(readdirSync(folder)).toEqual(['.env'])
}, 300_000)
