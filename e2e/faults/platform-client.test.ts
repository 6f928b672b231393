import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { createPlatformClient, type LessonEntry, type WhiteboardPlatformError } from '@/sdk/node/src'
import { ANNA, MASHA } from '../support/lessons'
import { PLATFORM_KEY, startService } from '../support/service'

const LESSONS = 5000
const PARTNERS = Array.from({ length: 20 }, (_, index) => `school-${index}`)
const OPENING_SECONDS = 1_000_000
const IDLE_SECONDS = 12
const PROXY_FAILS_AT = 2
const PROXY_IS_BACK_AT = PROXY_FAILS_AT + IDLE_SECONDS + 2
const LAST_TICK = PROXY_IS_BACK_AT + 3

/** A reverse proxy, which answers with its own page when it is down or the service is. */
async function startProxy(serviceUrl: string) {
  const proxy = { url: '', serviceUrl, isDown: false, onForward: () => {} }
  const server = createServer((request, response) => {
    const fail = () =>
      response.headersSent
        ? response.destroy()
        : response.writeHead(502, { 'content-type': 'text/html' }).end('<h1>502 Bad Gateway</h1>')
    if (proxy.isDown) return fail()
    const { method, headers } = request
    const onward = forward(proxy.serviceUrl + request.url, { method, headers, agent: false }, (answer) => {
      answer.on('error', fail).pipe(response.writeHead(answer.statusCode!, answer.headers))
    })
    request.pipe(onward.on('error', fail).on('finish', () => proxy.onForward()))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  proxy.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return proxy
}

/** The ticks at which a lesson's pupil comes and goes. Most do so in the outage, and some stay until the close. */
function plotOf(number: number) {
  const comes = number % 4
  const [drops, returns] = number % 3 ? [] : [4 + (number % 7), 6 + (number % 7) + (number % 2)]
  return { comes, drops, returns, leaves: 13 + (number % 9), videoAt: number % 5 ? undefined : 3 }
}

/** Keeps a lesson's bill by this process's own clock. `slack` grows only if a change straddles a whole second. */
function createMeter() {
  const meter = {
    seconds: 0,
    slack: 0,
    isCounting: false,
    around(isCounting: boolean, change: () => void) {
      const before = Math.floor((Date.now() - 2) / 1000)
      change()
      meter.slack += Math.floor((Date.now() + 2) / 1000) - before
      meter.seconds += isCounting ? -before : before
      meter.isCounting = isCounting
    },
  }
  return meter
}

const nextSecond = () => sleep(1050 - (Date.now() % 1000))

test('5,000 lessons are billed exactly through a proxy that is down for over LESSON_IDLE, and a kill', async () => {
  let service = await startService({ database: 'postgres', env: { LESSON_IDLE: `${IDLE_SECONDS}s` } })
  onTestFinished(() => service.remove())
  const proxy = await startProxy(service.url)
  const errors: WhiteboardPlatformError[] = []
  const platform = createPlatformClient({
    baseUrl: proxy.url,
    apiKey: PLATFORM_KEY,
    onError: (error) => errors.push(error),
  })
  for (const id of PARTNERS) {
    await platform.partners.put(id, { name: id })
    await platform.balance.set(id, { seconds: OPENING_SECONDS })
  }

  const lessons = Array.from({ length: LESSONS }, (_, number) => ({
    lesson: platform.lesson({ partnerId: PARTNERS[number % PARTNERS.length]!, lessonId: `lesson-${number}` }),
    plot: plotOf(number),
    meter: createMeter(),
  }))
  for (const { lesson } of lessons) lesson.join(ANNA)
  await platform.flush()

  // The kill comes in the middle of the backlog, with a batch on its way.
  const restarted = new Promise<void>((resolve) => {
    let batches = 0
    proxy.onForward = () => void (tick >= PROXY_IS_BACK_AT && ++batches === 4 && resolve())
  }).then(async () => {
    await service.stop('SIGKILL')
    service = await startService({ env: service.env })
    proxy.serviceUrl = service.url
  })

  const published: Promise<{ id: number }>[] = []
  let tick = 0
  for (; tick <= LAST_TICK; tick++) {
    await nextSecond()
    proxy.isDown = tick >= PROXY_FAILS_AT && tick < PROXY_IS_BACK_AT
    for (const { lesson, plot, meter } of lessons) {
      if (tick === plot.comes || tick === plot.returns) meter.around(true, () => lesson.join(MASHA))
      if (tick === plot.drops) meter.around(false, () => lesson.leave(MASHA.id))
      if (tick === plot.videoAt) lesson.setMode('full')
      if (tick === plot.leaves) meter.around(false, () => lesson.end())
    }
    published.push(platform.publish({ partner_id: PARTNERS[0]!, type: 'webhook.test', data: { message: `${tick}` } }))
  }
  await nextSecond()
  let closed = Promise.resolve()
  const closing = createMeter()
  closing.around(false, () => (closed = platform.close({ timeoutMs: 200_000 })))
  for (const { meter } of lessons.filter(({ meter }) => meter.isCounting)) {
    meter.seconds += closing.seconds
    meter.slack += closing.slack
  }
  await Promise.all([closed, restarted])
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['retrying']))

  // Rather than wait for the idle time, move each lesson's own clock past it.
  const at = new Date(Date.now() + (IDLE_SECONDS + 1) * 1000)
  const ends = lessons.map(({ lesson }) => {
    return {
      partner_id: lesson.partnerId,
      lesson_id: lesson.lessonId,
      external_id: null,
      mode: 'board' as const,
      people: [],
      at,
    }
  })
  while (ends.length) await platform.presence.reportBatch(ends.splice(0, 1000))

  const bills = new Map<string, LessonEntry[]>()
  for (const id of PARTNERS) {
    let counted = 0
    for await (const entry of platform.actFor(id).ledger.iterate({ kind: 'lesson' })) {
      if (entry.kind !== 'lesson') continue
      bills.set(entry.lesson_id, [...(bills.get(entry.lesson_id) ?? []), entry])
      counted += entry.counted_seconds
    }
    const balance = { balance_seconds: OPENING_SECONDS - counted, open_session_seconds: 0 }
    expect(await platform.balance.get(id)).toMatchObject(balance)
  }
  const wrong = lessons.flatMap(({ lesson, plot, meter }) => {
    const [bill, ...others] = bills.get(lesson.lessonId) ?? []
    const isExact = bill && !others.length && Math.abs(bill.counted_seconds - meter.seconds) <= meter.slack
    const fitsVideo = bill?.mode === (plot.videoAt ? 'full' : 'board')
    return isExact && fitsVideo ? [] : { id: lesson.lessonId, plot, seconds: meter.seconds, bill, others }
  })
  expect({ count: wrong.length, first: wrong[0] }).toEqual({ count: 0 })
  expect(lessons.filter(({ meter }) => !meter.slack).length).toBeGreaterThan(LESSONS / 2)

  const feed = await platform.actFor(PARTNERS[0]!).events.list({ type: 'webhook.test' })
  expect(feed.data).toEqual(await Promise.all(published))
}, 300_000)
