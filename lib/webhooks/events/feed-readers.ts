import { afterCommit, type SqlTransaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import type { Draft } from './draft'

/** A call that waits for a partner's next event. */
export interface FeedReader {
  /** No event up to this id is news to it. */
  seen: number
  wants(type: string): boolean
  wake(): void
}

/** This instance's waiting readers, by partner. */
export const feedReaders = perProcess('feed readers', () => new Map<string, Set<FeedReader>>())

/** Wakes the readers that wait for these events, once the transaction has made them visible. */
export function wakeReadersAfterCommit(tx: SqlTransaction, accepted: { draft: Draft }[], ids: number[]) {
  const readers = feedReaders()
  afterCommit(tx, () => {
    if (!readers.size) return
    accepted.forEach(({ draft: { partnerId, type, sample } }, place) =>
      readers.get(partnerId)?.forEach((reader) => {
        if (!sample && ids[place]! > reader.seen && reader.wants(type)) reader.wake()
      }),
    )
  })
}
