import type { Inngest } from 'inngest'
import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import { createBatcher } from '@/lib/system/batcher'
import { noteWakes } from './note-wakes'
import { wakeEvent } from './wake-event'

const EVENTS_PER_SEND = 500

/** Tells Inngest which endpoints have work. */
export function createWaker(client: Inngest) {
  const waiting = new Set<string>()

  const sender = (options: { insist: boolean }) =>
    createBatcher<string, void>({
      capacity: EVENTS_PER_SEND,
      async run(endpointIds) {
        for (const id of endpointIds) waiting.delete(id)
        const wakes = await noteWakes([...new Set(endpointIds)], options)
        if (wakes.length) await client.send(wakes.map(wakeEvent))
        return []
      },
    })
  const announce = sender({ insist: false })
  const insist = sender({ insist: true })

  return {
    /** An endpoint waits here once, however many events come while Inngest is slow to answer. */
    async wake(endpointIds: readonly string[]) {
      const fresh = endpointIds.filter((id) => !waiting.has(id))
      for (const id of fresh) waiting.add(id)
      await Promise.all(fresh.map(announce))
    },

    /** Wakes whatever is due. Inngest can lose a wake that it has acknowledged, and a run that sleeps. */
    async reconcile() {
      await Promise.all((await findDueEndpoints()).map(insist))
    },
  }
}
