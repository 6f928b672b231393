import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { WhiteboardApiError } from '../api/api-error'
import type { WhiteboardClient } from '../api/create-client'
import { LONGEST_WAIT_SECONDS } from '../api/follow-feed'
import { isAccepted, type Reply } from '../checks/judge-reply'
import type { WebhookEvent } from '../events'
import { findFeedEnd, type Feed } from './find-feed-end'
import { forward, type Target } from './forward'
import { readState, writeState } from './state-files'

const FIRST_WAIT_MS = 1000
const LONGEST_WAIT_MS = 30_000
const PAGE = 100

interface Place {
  /** The last id read from the feed. */
  after: number
  /** Events that were read, and that the receiver has not yet accepted. */
  owed: WebhookEvent[]
}

interface Listening {
  client: WhiteboardClient
  apiKey: string
  type: string | undefined
  after: number | undefined
  target: Target
}

/** Follows the feed and forwards each event until it is accepted. One that keeps failing holds up no other. */
export async function listen({ client, apiKey, type, after, target }: Listening): Promise<never> {
  const events: Feed = { list: (query) => client.events.list({ ...query, type }) }
  const subject = [apiKey, target.url, type].filter(Boolean).join(' ')
  const name = `listen-${createHash('sha256').update(subject).digest('hex').slice(0, 16)}`
  const kept = after === undefined ? await readState<Place>(name) : undefined
  const place = kept ?? { after: after ?? (await findFeedEnd(events).catch(failToStart)), owed: [] }
  await writeState(name, place)
  const where = `${target.url.origin}${target.url.pathname}`
  console.log(`Ready. Forwarding events after ${place.after} to ${where}. Stop with Ctrl+C.`)

  const readFeed = feedReader(events)
  const retries = new Map<number, { wait: number; due: number }>()

  for (;;) {
    const nextRetryAt = place.owed.reduce((first, { id }) => Math.min(first, retries.get(id)?.due ?? 0), Infinity)
    const fresh = await readFeed(place.after, nextRetryAt)
    place.owed.push(...fresh)
    place.after = fresh.at(-1)?.id ?? place.after

    for (const event of [...place.owed]) {
      const retry = retries.get(event.id)
      if (retry && retry.due > Date.now()) continue
      if (isAccepted(await forwardOnceUp(event, target))) {
        retries.delete(event.id)
        place.owed.splice(place.owed.indexOf(event), 1)
      } else {
        const wait = Math.min(retry ? retry.wait * 2 : FIRST_WAIT_MS, LONGEST_WAIT_MS)
        retries.set(event.id, { wait, due: Date.now() + wait })
      }
      await writeState(name, place)
    }
  }
}

/** Waits for a receiver that is not running, so that later events neither fail in turn nor overtake this one. */
async function forwardOnceUp(event: WebhookEvent, target: Target): Promise<Reply> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, 5 * FIRST_WAIT_MS)) {
    const reply = await forward(event, target)
    if (reply.error_code !== 'ECONNREFUSED') return reply
    await sleep(wait)
  }
}

/**
 * Reads a page of the feed, and waits for one no longer than `until`.
 * While the service is away, as after a laptop's sleep, it says so once and gives none.
 */
function feedReader(events: Feed) {
  let away = false
  return async (after: number, until: number): Promise<WebhookEvent[]> => {
    const seconds = Math.max(Math.ceil((until - Date.now()) / 1000), 0)
    try {
      const { data } = await events.list({
        after,
        limit: PAGE,
        wait: away ? 0 : Math.min(seconds, LONGEST_WAIT_SECONDS),
      })
      if (away) console.log('The service is back. Catching up.')
      away = false
      return data
    } catch (error) {
      if (error instanceof WhiteboardApiError && [401, 422].includes(error.status)) throw error
      if (!away) console.log(`${describe(error as Error)} Still trying.`)
      away = true
      await sleep(FIRST_WAIT_MS)
      return []
    }
  }
}

function failToStart(error: Error): never {
  throw new Error(describe(error), { cause: error })
}

function describe(error: Error): string {
  if (error instanceof WhiteboardApiError) return error.message
  const code = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.message
  return `The service at WB_API_URL cannot be reached (${code}).`
}
