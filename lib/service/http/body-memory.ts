import { setTimeout as sleep } from 'node:timers/promises'
import { Semaphore } from 'async-mutex'
import { Problem } from '@/lib/contract/problem'
import { perProcess } from '@/lib/system/runtime'

/** Enough for any form, and for nearly any call but a batch. Such a body waits for nothing. */
export const SMALL_BODY_BYTES = 64 * 1024

/** The semaphore's cost grows with its count, so it counts in these. */
const unitsOf = (bytes: number) => Math.ceil(bytes / SMALL_BODY_BYTES)
const megabytes = (count: number) => new Semaphore(unitsOf(count * 2 ** 20))

/** Only the platform has a use for large bodies, so only its bodies wait. Nobody else can use up its room. */
export type Sender = 'platform' | 'others'

/** Between one large body's answer and the next one's parsing. A single publish gets through in this time. */
const GAP_MS = 15

const MOST_WAITING = { platform: 100, others: 0 }

const rooms = perProcess('body memory', () => {
  // A parsed body takes about ten times its bytes. There is room for one of the largest, and for smaller ones beside it.
  const room = () => ({ arriving: megabytes(9), handled: megabytes(7), waiting: 0 })
  return { platform: room(), others: room() }
})

/** One request's share of the memory for large bodies. Smaller bodies go first. Call `release` once it is answered. */
export function bodyMemory(sender: Sender) {
  let release = () => {}

  async function moveTo(stage: Semaphore, bytes: number) {
    const [, next] = await stage.acquire(unitsOf(bytes), -bytes)
    release()
    release = next
  }

  return {
    /** While this waits, the body stays unread, with its sender. */
    async beforeReading(bytes: number) {
      const room = rooms()[sender]
      if (room.arriving.getValue() < unitsOf(bytes) && room.waiting >= MOST_WAITING[sender]) {
        const detail = 'Too many large requests are arriving at once. Try again.'
        throw new Problem('rate_limited', detail, { retryAfterSeconds: 1 })
      }
      room.waiting++
      await moveTo(room.arriving, bytes)
      room.waiting--
    },
    async beforeParsing(bytes: number) {
      const { handled } = rooms()[sender]
      const follows = handled.getValue() < unitsOf(bytes)
      await moveTo(handled, bytes)
      if (follows) await sleep(GAP_MS)
    },
    release: () => release(),
  }
}

export type BodyMemory = ReturnType<typeof bodyMemory>
