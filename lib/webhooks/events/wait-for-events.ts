import { feedLimits } from '@/lib/contract/feed-limits'
import { Problem } from '@/lib/contract/problem'
import { runtime } from '@/lib/system/runtime'
import { currentWork, workAs } from '@/lib/system/work'
import { feedReaders, type FeedReader } from './feed-readers'
import { listEvents, typesAsked, type FeedQuery } from './read-events'
import { watchFeeds } from './watch-feeds'

interface Call {
  /** Aborted when the client leaves. */
  signal?: AbortSignal
  /** Rejects if the caller has lost its access. */
  checkAccess(): Promise<unknown>
}

/** Adds a reader to those that wait, and returns the function that takes it off. */
function enlist(partnerId: string, reader: FeedReader) {
  const readers = feedReaders()
  const own = readers.get(partnerId) ?? new Set()
  if (own.size >= feedLimits.waitingReaders) {
    const detail = `A partner may have ${feedLimits.waitingReaders} calls waiting for events at once.`
    throw new Problem('rate_limited', detail, { retryAfterSeconds: 1 })
  }
  readers.set(partnerId, own.add(reader))
  void watchFeeds()
  return () => void (own.delete(reader) && !own.size && readers.delete(partnerId))
}

/** A page of the feed. While that would be empty it waits up to `wait` seconds, and holds no connection meanwhile. */
export async function waitForEvents(partnerId: string, { wait, ...query }: FeedQuery & { wait: number }, call: Call) {
  const first = await listEvents(partnerId, query)
  const ends = [runtime().stopping, ...(call.signal ? [call.signal] : [])]
  if (first.data.length || !wait || ends.some(({ aborted }) => aborted)) return first

  const types = typesAsked(partnerId, query.type)
  let wake = () => {}
  let over = false
  function end() {
    over = true
    wake()
  }
  const leave = enlist(partnerId, {
    seen: query.after,
    wants: (type) => !types || types.includes(type),
    wake: () => wake(),
  })
  const timer = setTimeout(end, wait * 1000)
  for (const signal of ends) signal.addEventListener('abort', end)
  try {
    while (!over) {
      // Set before the read, so that an event which commits during it is not slept through.
      const woken = new Promise<void>((resolve) => (wake = resolve))
      // As a new call: the time spent waiting must not look like a pile of slow ones.
      const page = await workAs({ ...currentWork(), startedAt: performance.now() }, () => listEvents(partnerId, query))
      if (page.data.length) return await call.checkAccess().then(() => page)
      await woken
    }
    return first
  } finally {
    clearTimeout(timer)
    for (const signal of ends) signal.removeEventListener('abort', end)
    leave()
  }
}
