import { LRUCache } from 'lru-cache'
import type { SenderListener } from './create-sender'
import type { LaneName } from './handshake-queue'
import { splitUrl } from './split-url'
import { createWaitingRoom } from './waiting-room'

export interface Backpressure {
  /** Whether a request to this URL would wait long for a connection. If so, take on more only after `awaitRoom`. */
  isCongested(url: string): boolean
  awaitRoom(url: string): Promise<void>
}

/** Follows the sender's news, and has a waiting room for each lane of its queue. */
export function createBackpressure() {
  const queued = { keeping: 0, others: 0 }
  const rooms = { keeping: createWaitingRoom(() => queued.keeping), others: createWaitingRoom(() => queued.others) }
  /** The servers that keep their connections, and how many each has open. */
  const kept = new LRUCache<string, number>({ max: 10_000 })

  const openTo = (url: string) => kept.get(splitUrl(url).authority)
  const roomFor = (open: number | undefined) => rooms[open === undefined ? 'others' : 'keeping']

  const listener: SenderListener = {
    queueChanged: (lane: LaneName, size) => void (queued[lane] = size),
    keptChanged: (authority, by) => void kept.set(authority, Math.max((kept.get(authority) ?? 0) + by, 0)),
  }
  const backpressure: Backpressure = {
    isCongested(url) {
      if (!rooms.keeping.isNeeded() && !rooms.others.isNeeded()) return false
      const open = openTo(url)
      return !open && roomFor(open).isNeeded()
    },
    awaitRoom: (url) => roomFor(openTo(url)).wait(),
  }
  return { listener, backpressure }
}
