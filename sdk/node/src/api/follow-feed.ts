import { setTimeout as sleep } from 'node:timers/promises'
import type { WebhookEvent } from '../events'
import { WhiteboardApiError } from './api-error'
import type { FeedPage, FeedQuery, StopOptions } from './resources'

/** The most that `wait` may be. */
export const LONGEST_WAIT_SECONDS = 30
const FIRST_PAUSE_MS = 1000
const LONGEST_PAUSE_MS = 30_000

const mayPass = (error: unknown) =>
  !(error instanceof WhiteboardApiError) || error.status === 429 || error.status >= 500

/** Every event above `after`, each as soon as it is there, until the signal is aborted. */
export async function* followFeed(
  list: (query: FeedQuery, options: StopOptions) => Promise<FeedPage>,
  query: Omit<FeedQuery, 'wait'>,
  { signal }: StopOptions,
): AsyncGenerator<WebhookEvent, void> {
  let { after } = query
  // A failure of the first call is thrown, so that a wrong address is not taken for an outage.
  let wait = 0
  let pauseMs = FIRST_PAUSE_MS
  while (!signal?.aborted) {
    let page: FeedPage
    try {
      page = await list({ ...query, after, wait }, { signal })
    } catch (error) {
      if (signal?.aborted) return
      if (!wait || !mayPass(error)) throw error
      await sleep(pauseMs, undefined, { signal }).catch(() => {})
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)
      continue
    }
    for (const event of page.data) {
      if (signal?.aborted) return
      yield event
    }
    after = page.next_after
    wait = LONGEST_WAIT_SECONDS
    pauseMs = FIRST_PAUSE_MS
  }
}
