import type { WhiteboardClient } from '../api/create-client'

const PAGE = 1000

export type Feed = Pick<WhiteboardClient['events'], 'list'>

/** The id of the newest event, or 0. The feed reads only forwards, so a long one is bisected, not downloaded. */
export async function findFeedEnd(events: Feed): Promise<number> {
  const first = await events.list({ after: 0, limit: PAGE })
  let newest = first.next_after
  let bound = first.data.length < PAGE ? newest : Number.MAX_SAFE_INTEGER
  while (newest < bound) {
    const middle = newest + Math.floor((bound - newest) / 2)
    const { data, next_after } = await events.list({ after: middle, limit: 1 })
    if (data.length > 0) newest = next_after
    else bound = middle
  }
  return newest
}
