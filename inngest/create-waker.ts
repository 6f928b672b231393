import { createBatcher } from '@/lib/system/batcher'
import { noteWakes } from './note-wakes'
import type { Wake } from './wake-event'

const EVENTS_PER_SEND = 500

export type Waker = ReturnType<typeof createWaker>

/** Tells whoever runs the steps which endpoints have work. */
export function createWaker(deliver: (wakes: Wake[]) => unknown, { anew = false } = {}) {
  const waiting = new Set<string>()

  const send = createBatcher<string, boolean>({
    capacity: EVENTS_PER_SEND,
    async run(endpointIds) {
      for (const id of endpointIds) waiting.delete(id)
      const wakes = await noteWakes([...new Set(endpointIds)], anew)
      if (wakes.length) await deliver(wakes)
      const sent = new Set(wakes.map(({ endpointId }) => endpointId))
      return endpointIds.map((id) => sent.has(id))
    },
  })

  return {
    /** Says whether any wake was needed. An endpoint waits here once, however many events come meanwhile. */
    async wake(endpointIds: readonly string[]) {
      const fresh = endpointIds.filter((id) => !waiting.has(id))
      for (const id of fresh) waiting.add(id)
      return (await Promise.all(fresh.map(send))).includes(true)
    },
  }
}
