import { errorOf, readJson, send, type Connection } from '../api/connection'
import { createClock, elapsed } from './create-clock'
import type { QueueOptions } from './create-queue'
import type { Warn } from './platform-error'

const TIMEOUT_MS = 30_000

export type Feed = ReturnType<typeof openFeed>

/** What the queues of reports and of events share: the way to the service, the clock, and one end. */
export function openFeed(connection: Connection, capacity: number, warn: Warn) {
  const clock = createClock(warn)
  const stopping = new AbortController()

  /** Posts a batch once. Only an answer whose `list` has `length` items counts: a proxy may say 200 too. */
  async function post<Answer>(path: string, body: string, list: keyof Answer, length: number) {
    const url = new URL(connection.root + path)
    const request = new AbortController()
    const abort = () => request.abort(new Error(`No answer in ${TIMEOUT_MS / 1000} s.`))
    const timer = setTimeout(abort, TIMEOUT_MS)
    stopping.signal.addEventListener('abort', abort)
    try {
      const sentAt = elapsed()
      const incoming = await send(connection, 'POST', url, request.signal, body)
      const answer = readJson(url, incoming) as Answer | undefined
      if (!answer || (answer[list] as unknown[] | undefined)?.length !== length) throw errorOf(url, incoming)
      clock.compare(incoming.header('date'), sentAt)
      return answer
    } finally {
      clearTimeout(timer)
      stopping.signal.removeEventListener('abort', abort)
    }
  }

  const queueOptions: Pick<QueueOptions<never>, 'capacity' | 'warn' | 'signal'> = {
    capacity,
    warn,
    signal: stopping.signal,
  }
  return { post, clock, queueOptions, stop: () => stopping.abort() }
}
