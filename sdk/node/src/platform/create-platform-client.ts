import type { Agent } from 'node:http'
import { authorize, readRoot, type Connection } from '../api/connection'
import { overHttp } from '../api/transports'
import type { Lesson, LessonOptions } from './lesson'
import type { LessonReporter } from './lesson-reporter'
import { openFeed } from './open-feed'
import { platformCalls } from './platform-calls'
import { runCallback, WhiteboardPlatformError, type Warn } from './platform-error'
import { queueEvents } from './queue-events'
import { queueReports } from './queue-reports'
import type { Publication, Published, ReportOutcome } from './resources'
import { trackLessons } from './track-lessons'

export interface PlatformOptions {
  /** The service's address. Defaults to `WB_API_URL`. */
  baseUrl?: string
  /** Defaults to `PLATFORM_API_KEY`. A function is asked before each request, so a key can change with no restart. */
  apiKey?: string | (() => string)
  /** A partner's balance has run out. It is called again for each lesson that opens while the balance stays at 0. */
  onBalanceExhausted?(exhausted: { partnerId: string; lessons: Lesson[] }): unknown
  /** Trouble that no caller is waiting to hear of. Defaults to `console.error`. */
  onError?(error: WhiteboardPlatformError): unknown
  /** How many reports, and how many events, may wait for the service. Defaults to 500,000. */
  maxQueued?: number
  /** The longest time between an occupied lesson's reports: by default 50 s, and never over a third of `LESSON_IDLE`. */
  heartbeatMs?: number
  // Not typed as `Agent`, so that the package's types need no @types/node.
  /** An `http.Agent`, for a proxy or a certificate authority of your own. Defaults to Node's global one. */
  agent?: { destroy(): void }
}

export interface CloseOptions {
  /** How long to go on trying. Defaults to 30 s. */
  timeoutMs?: number
  /** Another process carries the occupied lessons on, so report them as they are, and not as empty. */
  handOver?: boolean
}

export type PlatformClient = ReturnType<typeof createPlatformClient>

const LONGEST_TIMER_MS = 2 ** 31 - 1

function connect({ baseUrl, apiKey = process.env.PLATFORM_API_KEY, agent }: PlatformOptions): Connection {
  const root = readRoot(baseUrl)
  const headers = () =>
    authorize(typeof apiKey === 'function' ? apiKey() : apiKey, 'Set PLATFORM_API_KEY to a platform key.')
  headers()
  return { root, headers, transport: overHttp(agent as Agent | undefined) }
}

/** The whiteboard platform's way to the service. Make one for each process, and `close()` it before exiting. */
export function createPlatformClient(options: PlatformOptions = {}) {
  const { onBalanceExhausted, onError = console.error, maxQueued = 500_000, heartbeatMs = 50_000 } = options
  for (const [name, value] of Object.entries({ maxQueued, heartbeatMs })) {
    if (!(value >= 1)) throw new TypeError(`${name} must be a number, 1 or more.`)
  }
  const warn: Warn = (error) =>
    void runCallback(
      () => onError(error),
      (failure) => console.error(error, failure),
    )
  const connection = connect(options)
  const feed = openFeed(connection, maxQueued, warn)
  let lessonIdleMs = Infinity
  let closing: Promise<void> | undefined

  /** For each partner at 0, the lessons that the callback has been given, and at which of their openings. */
  const exhausted = new Map<string, WeakMap<LessonReporter, number>>()

  function onOutcome(reporter: LessonReporter, { balance_seconds }: ReportOutcome) {
    const { partnerId } = reporter
    if (balance_seconds !== 0 || !onBalanceExhausted) return void exhausted.delete(partnerId)
    const told = exhausted.get(partnerId) ?? new WeakMap<LessonReporter, number>()
    const isTold = (lesson: LessonReporter) => told.get(lesson) === lesson.openings
    if (exhausted.has(partnerId) && (isTold(reporter) || !reporter.people.length)) return
    exhausted.set(partnerId, told)
    const untold = tracker.occupied().filter((one) => one.reporter.partnerId === partnerId && !isTold(one.reporter))
    for (const one of untold) told.set(one.reporter, one.reporter.openings)
    told.set(reporter, reporter.openings)
    void runCallback(
      () => onBalanceExhausted({ partnerId, lessons: untold.map(({ lesson }) => lesson) }),
      (cause) => warn(new WhiteboardPlatformError('callback_failed', 'onBalanceExhausted threw.', cause)),
    )
  }

  const reports = queueReports(feed, (ms) => (lessonIdleMs = ms || Infinity))
  const { queue: events, publish } = queueEvents(feed)
  const tracker = trackLessons({ queue: reports, clock: feed.clock, warn, onOutcome }, () =>
    Math.min(heartbeatMs, lessonIdleMs / 3),
  )
  const flush = async () => void (await Promise.all([reports.flush(), events.flush()]))

  async function close({ timeoutMs = 30_000, handOver = false }: CloseOptions) {
    tracker.close(handOver)
    let timer: NodeJS.Timeout | undefined
    await Promise.race([
      flush(),
      new Promise((done) => (timer = setTimeout(done, Math.min(timeoutMs, LONGEST_TIMER_MS)))),
    ])
    clearTimeout(timer)
    feed.stop()
    const [lostReports, lostEvents] = [reports.count().waiting, events.count().waiting]
    if (!lostReports && !lostEvents) return
    const message = `Closed with ${lostReports} reports and ${lostEvents} events that the service has not confirmed.`
    const error = new WhiteboardPlatformError('closed', message)
    reports.abandon(error)
    events.abandon(error)
    throw error
  }

  return {
    ...platformCalls(connection),

    /** The lesson with these ids: the same one each time. One process at a time may report a lesson. */
    lesson: (lesson: LessonOptions) => tracker.lesson(lesson),

    /**
     * Resolves with the event once it is on the service's disk, however long an outage lasts, and never makes it twice.
     * Events are accepted in the order of the calls. Give an `idempotency_key` to be safe across your own restarts too.
     */
    publish: <Type extends string>(event: Publication<Type>) =>
      (closing
        ? Promise.reject(new WhiteboardPlatformError('closed', 'The client is closed.'))
        : publish(event)) as Promise<Published<Type>>,

    /** Resolves once the service has answered for everything queued so far. */
    flush,

    /** What is waiting now, and what has been dropped from a full queue. For your metrics. */
    stats: () => ({ reports: reports.count(), events: events.count() }),

    /** Empties the occupied lessons and sends all that is queued. Rejects if something is left when its time is up. */
    close: (how: CloseOptions = {}) => (closing ??= close(how)),
  }
}
