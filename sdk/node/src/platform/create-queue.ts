import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { WhiteboardApiError } from '../api/api-error'
import { elapsed } from './create-clock'
import { WhiteboardPlatformError, type Warn } from './platform-error'

const BATCH_ITEMS = 1000
/** The service takes 4 MiB, but nginx by default only 1 MiB. */
const BATCH_BYTES = 1_000_000
const FIRST_BACKOFF_MS = 100
/** Short, since the service gives a platform only so long to catch up after an outage. */
const LONGEST_BACKOFF_MS = 2000
/** A restart of the service is not worth a warning. */
const QUIET_OUTAGE_MS = 10_000
const WARNING_INTERVAL_MS = 60_000

export interface QueueOptions<Item> {
  /** What the items are called in a warning. */
  name: 'reports' | 'events'
  capacity: number
  warn: Warn
  /** Ends all sending. */
  signal: AbortSignal
  serialize(item: Item): string
  /** Sends one batch and settles its items. Returns those that must go again, and throws if all must. */
  deliver(items: Item[], body: string): Promise<Item[]>
  /** Told of each item that will never be sent. */
  reject(item: Item, error: Error): void
}

/** The service's own word that the body is at fault, or anyone's that it is too large. */
const blamesBody = (error: unknown): error is WhiteboardApiError =>
  error instanceof WhiteboardApiError &&
  (error.status === 413 || (error.code !== 'unexpected_answer' && [400, 409, 422].includes(error.status)))

/** Sends items in the order given, one batch at a time, and retries until the service has answered for each. */
export function createQueue<Item>({ name, capacity, warn, signal, serialize, deliver, reject }: QueueOptions<Item>) {
  /** The batch in flight stays at the head until it is answered. */
  const items: Item[] = []
  const flushes: { upTo: number; resolve(): void }[] = []
  const warnedAt = new Map<string, number>()
  let added = 0
  let dropped = 0
  /** How many at the head are going again, while later ones are already settled. */
  let resending = 0
  let draining = false
  let mostBytes = BATCH_BYTES

  function warnNowAndThen(error: WhiteboardPlatformError) {
    if (elapsed() - (warnedAt.get(error.code) ?? -Infinity) < WARNING_INTERVAL_MS) return
    warnedAt.set(error.code, elapsed())
    warn(error)
  }

  function nextBatch(mostItems: number) {
    const texts: string[] = []
    let bytes = 0
    for (const item of items.slice(0, mostItems)) {
      const text = serialize(item)
      const size = Buffer.byteLength(text) + 1
      if (texts.length && bytes + size > mostBytes) break
      texts.push(text)
      bytes += size
    }
    return { batch: items.slice(0, texts.length), body: `{"${name}":[${texts.join(',')}]}`, bytes }
  }

  function remove(count: number, again: Item[] = []) {
    items.splice(0, count, ...again)
    resending = Math.max(resending - count, 0) + again.length
    while (!resending && flushes[0] && flushes[0].upTo <= added - items.length) flushes.shift()!.resolve()
  }

  async function backOff(cause: unknown, failures: number, sinceMs: number) {
    const { status = 503, retryAfterMs = 0 } = cause instanceof WhiteboardApiError ? cause : {}
    // A wrong key or address will not mend itself.
    if (sinceMs >= QUIET_OUTAGE_MS || (status < 500 && status !== 429 && status !== 408)) {
      const why = cause instanceof Error ? cause.message || String((cause as { code?: string }).code) : String(cause)
      const message = `The service is not taking ${name}. They are kept and retried; ${items.length} waiting. ${why}`
      warnNowAndThen(new WhiteboardPlatformError('retrying', message, cause))
    }
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2)
    await sleep(Math.max(backoffMs, retryAfterMs), undefined, { signal }).catch(() => {})
  }

  async function drain() {
    let [mostItems, failures, answeredAt] = [BATCH_ITEMS, 0, elapsed()]
    // Let the rest of this tick's items join the batch.
    await setImmediate()
    while (items.length && !signal.aborted) {
      const { batch, body, bytes } = nextBatch(mostItems)
      try {
        remove(batch.length, await deliver(batch, body))
        ;[mostItems, failures, answeredAt] = [BATCH_ITEMS, 0, elapsed()]
      } catch (error) {
        if (signal.aborted) break
        // A smaller batch finds the bad item, and gets through where a large one is cut off or times out.
        mostItems = Math.ceil(batch.length / 2)
        if (!blamesBody(error)) await backOff(error, failures++, elapsed() - answeredAt)
        else if (batch.length === 1) {
          reject(batch[0]!, error)
          remove(1)
        } else if (error.status === 413) mostBytes = bytes / 2
      }
    }
    draining = false
  }

  return {
    /** False if the queue is full, unless the item is `urgent`. */
    add(item: Item, urgent = false) {
      if (items.length >= capacity && !urgent) {
        const message = `The queue is full at ${capacity} ${name}, and new ones are LOST: ${++dropped} so far.`
        const error = new WhiteboardPlatformError('queue_overflow', message)
        warnNowAndThen(error)
        reject(item, error)
        return false
      }
      items.push(item)
      added++
      if (!draining) {
        draining = true
        void drain()
      }
      return true
    },
    /** Resolves once all that was added so far is settled. */
    flush: () => new Promise<void>((resolve) => (items.length ? flushes.push({ upTo: added, resolve }) : resolve())),
    /** Rejects all that is waiting. */
    abandon(error: Error) {
      for (const item of items) reject(item, error)
      remove(items.length)
    },
    count: () => ({ waiting: items.length, dropped }),
  }
}
