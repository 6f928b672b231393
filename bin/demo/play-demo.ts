import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'
import { parseSettings } from '@/lib/system/settings'
import { randomToken } from '@/lib/system/tokens'
import { createPlatformClient, type PlatformClient } from '@/sdk/node/src'
import { serve } from '../server/serve'
import type { Identity } from './issue-certificates'
import { startReceiver } from './start-receiver'
import { lessonsSoFar, quickLesson, type Booking } from './timetable'
import { writePastBooks } from './write-past-books'

export interface DemoSetup {
  dataDir: string
  identity: Identity
}

const SCHOOL = 'sample-school'
const NEXT_LESSON_MS = 120_000
/** Enough for the past day and a little over an hour, so `balance.low` comes within minutes. */
const OPENING_SECONDS = 790 * 60
const TOP_UP_SECONDS = 2 * 3600

// The visitor may erase the sample school, and still use the rest.
const complain = (error: Error) => console.error(`The sample school missed a call. ${error.message}`)

async function untilHealthy() {
  const ask = async () => (await fetch(`${runtime().settings.publicUrl}/api/health`)).ok
  while (!(await ask().catch(() => false))) await sleep(100)
}

/** Sends the reports that lie in the past, with their own times. */
async function replayLesson(platform: PlatformClient, { lessonId, externalId, reports }: Booking, now: number) {
  const ids = { partner_id: SCHOOL, lesson_id: lessonId, external_id: externalId }
  const past = reports.filter(({ at }) => at.getTime() <= now)
  await platform.presence.reportBatch(past.map((report) => ({ ...ids, ...report })))
}

/** Takes a lesson from where it is now, and tells the client of each change as it comes. */
async function playLesson(platform: PlatformClient, { lessonId, externalId, reports }: Booking) {
  const current = reports.findLastIndex(({ at }) => at.getTime() <= Date.now())
  const lesson = platform.lesson({ partnerId: SCHOOL, lessonId, externalId })
  for (const { at, mode, people } of reports.slice(Math.max(current, 0))) {
    await sleep(Math.max(at.getTime() - Date.now(), 0))
    lesson.setMode(mode)
    lesson.setPeople(people)
  }
}

async function keepTeaching(platform: PlatformClient, booked: Booking[]) {
  const topUpIfEmpty = async (number: number) => {
    if ((await platform.balance.get(SCHOOL)).balance_seconds !== 0) return
    await platform.balance.topUp(SCHOOL, { seconds: TOP_UP_SECONDS, idempotency_key: `demo-${number}` })
  }

  for (const lesson of booked) void playLesson(platform, lesson)
  for (let number = booked.length; ; number++) {
    void playLesson(platform, quickLesson(number, Date.now()))
    await sleep(NEXT_LESSON_MS)
    await topUpIfEmpty(number).catch(complain)
  }
}

/** The demo is a platform like any other: but for the school's past books, it acts only through the platform's client. */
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

  const platform = createPlatformClient({ baseUrl: url, apiKey: platformKey, onError: complain })
  await platform.partners.put(SCHOOL, { name: 'Sample School', time_zone: 'Europe/Moscow' })
  // Before there is an endpoint, which would otherwise be sent the past's balance events.
  await writePastBooks(SCHOOL, OPENING_SECONDS)
  const { key } = await platform.partners.createApiKey(SCHOOL, { name: 'demo' })
  await platform.actFor(SCHOOL).webhook.set({ url: receiver.url })

  console.log('\nReplaying a day of lessons through presence reports…')
  const now = Date.now()
  const lessons = lessonsSoFar(now)
  for (const lesson of lessons) await replayLesson(platform, lesson, now)

  const link = await platform.partners.createPortalLink(SCHOOL)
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
  receiver.onDelivery((line, verified) => {
    // The replayed day is still arriving, and would scroll the lines above off the screen.
    const isReplayed = verified?.partnerId === SCHOOL && Date.parse(verified.event.created_at) < now - 1000
    if (!isReplayed) console.log(line)
  })
  await keepTeaching(platform, lessons)
}
