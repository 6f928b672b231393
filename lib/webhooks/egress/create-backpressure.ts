import { LRUCache } from 'lru-cache'
import type { SenderListener } from './create-sender'
import { laneNameOf } from './handshake-queue'
import { splitUrl } from './split-url'
import { createWaitingRoom, type Enter } from './waiting-room'

export interface Backpressure {
  /** Whether a request to this URL would wait long for a connection. If so, take on more only once `waitForRoom` calls. */
  isCongested(url: string): boolean
  waitForRoom(url: string, enter: Enter, isNewcomer: boolean): void
}

/** Follows the sender's news, and has a waiting room for each lane and each server that has a queue. */
export function createBackpressure() {
  const rooms = new Map<string, ReturnType<typeof createWaitingRoom>>()
  /** The servers that keep their connections, and how many each has open. */
  const kept = new LRUCache<string, number>({ max: 10_000 })

  function roomToWaitIn(url: string) {
    const { authority } = splitUrl(url)
    const open = kept.get(authority)
    const queues = open ? [] : [authority, laneNameOf(open !== undefined)]
    return queues.map((name) => rooms.get(name)).find((room) => room?.isNeeded())
  }

  const listener: SenderListener = {
    queueChanged(name, size) {
      if (!rooms.has(name))
        rooms.set(
          name,
          createWaitingRoom(() => rooms.delete(name)),
        )
      rooms.get(name)!.noteQueued(size)
    },
    keptChanged: (authority, by) => void kept.set(authority, Math.max((kept.get(authority) ?? 0) + by, 0)),
  }
  const backpressure: Backpressure = {
    isCongested: (url) => rooms.size > 0 && Boolean(roomToWaitIn(url)),
    waitForRoom(url, enter, isNewcomer) {
      const room = roomToWaitIn(url)
      if (room) room.join(enter, isNewcomer)
      else void enter()
    },
  }
  return { listener, backpressure }
}
