import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'
import { parseSettings } from '@/lib/system/settings'
import { randomToken } from '@/lib/system/tokens'
import { serve } from '../server/serve'
import type { Identity } from './issue-certificates'
import { startReceiver } from './start-receiver'
import { lessonsSoFar, quickLesson, type Booking } from './timetable'
import { writePastBooks } from './write-past-books'

export interface DemoSetup {
  dataDir: string
  identity: Identity
}

const SCHOOL = '/platform/partners/sample-school'
const NEXT_LESSON_MS = 120_000
/** Enough for the past day and a little over an hour, so `balance.low` comes within minutes. */
const OPENING_SECONDS = 790 * 60
const TOP_UP_SECONDS = 2 * 3600

/** The demo is a platform and a school like any other: but for its past books, it acts only through the API. */
const clientOf = (url: string, key: string) => async (method: string, path: string, body?: object) => {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' }
  const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`)
  return response.json()
}

type Client = ReturnType<typeof clientOf>

async function untilHealthy() {
  const ask = async () => (await fetch(`${runtime().settings.publicUrl}/api/health`)).ok
  while (!(await ask().catch(() => false))) await sleep(100)
}

/** Sends each report at its time, or at once if that has passed. */
async function playLesson(platform: Client, { lessonId, externalId, reports }: Booking) {
  for (const report of reports) {
    const waitMs = report.at.getTime() - Date.now()
    if (waitMs > 0) await sleep(waitMs)
    await platform('PUT', `${SCHOOL}/lessons/${lessonId}/presence`, { external_id: externalId, ...report })
  }
}

async function keepTeaching(platform: Client, upcoming: Booking[]) {
  // The visitor may erase the sample school, and still use the rest.
  const complain = (error: Error) => console.error(`The sample school missed a call. ${error.message}`)
  const start = (lesson: Booking) => void playLesson(platform, lesson).catch(complain)
  const topUpIfEmpty = async (number: number) => {
    if ((await platform('GET', `${SCHOOL}/balance`)).balance_seconds !== 0) return
    await platform('POST', `${SCHOOL}/balance/top-ups`, { seconds: TOP_UP_SECONDS, idempotency_key: `demo-${number}` })
  }

  upcoming.forEach(start)
  for (let number = upcoming.length; ; number++) {
    start(quickLesson(number, Date.now()))
    await sleep(NEXT_LESSON_MS)
    await topUpIfEmpty(number).catch(complain)
  }
}

export async function playDemo({ dataDir, identity }: DemoSetup) {
  console.log('Starting a throwaway instance…')
  const platformKey = randomToken(48)
  // Of the user's settings only PORT is taken, so the demo can never reach a real database, engine or mail server.
  const given = parseSettings({
    PORT: process.env.PORT,
    DATA_DIR: dataDir,
    PLATFORM_API_KEY: platformKey,
    ALLOWED_PRIVATE_CIDRS: '127.0.0.0/8,::1/128',
    LOG_LEVEL: 'error',
  })
  // `serve` settles early only by failing.
  await Promise.race([serve(given, false), untilHealthy()])
  const url = runtime().settings.publicUrl
  const receiver = await startReceiver(identity)

  const platform = clientOf(url, platformKey)
  await platform('PUT', SCHOOL, { name: 'Sample School', time_zone: 'Europe/Moscow' })
  // Before there is an endpoint, which would otherwise be sent the past's balance events.
  await writePastBooks('sample-school', OPENING_SECONDS)
  const { key } = await platform('POST', `${SCHOOL}/api-keys`, { name: 'demo' })
  await clientOf(url, key)('PUT', '/webhook', { url: receiver.url })

  console.log('\nReplaying a day of lessons through presence reports…')
  const now = Date.now()
  const lessons = lessonsSoFar(now)
  const part = (isPast: boolean) =>
    lessons.map((lesson) => ({ ...lesson, reports: lesson.reports.filter(({ at }) => at.getTime() <= now === isPast) }))
  await Promise.all(part(true).map((lesson) => playLesson(platform, lesson)))

  const link = await platform('POST', `${SCHOOL}/portal-links`)
  console.log(`
Open the sample school's portal (the link works once):

  ${link.url}

To try the API, paste these into another terminal:

export WB_API_URL=${url}
export PLATFORM_API_KEY=${platformKey}
export RECEIVER_URL=${receiver.url}
export WB_API_KEY=${key}

The receiver verifies any partner's webhooks, and fails now and then to show retries. Ctrl-C erases everything.
`)
  receiver.onDelivery(console.log)
  await keepTeaching(platform, part(false))
}
