// Prints the milliseconds of each case, with the Node kit and then with the plainest code that does the same.
import { createHmac } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { get as request } from 'node:https'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { json } from 'node:stream/consumers'
import type * as Kit from '@/sdk/node/src'
import type { Work } from './describe-work'

type Run = () => number | Promise<number>
type Page = { data: unknown[]; next_after: number; next_cursor: string | null }

const { createClient, parseWebhook } = createRequire(import.meta.url)(resolve('package')) as typeof Kit
const work = JSON.parse(readFileSync('work.json', 'utf8')) as Work
const client = createClient()

async function get(path: string) {
  const headers = { authorization: `Bearer ${process.env.WB_API_KEY}` }
  const answer = new Promise<IncomingMessage>((got) =>
    request(`${process.env.WB_API_URL}/api/v1${path}`, { headers }, got),
  )
  return (await json(await answer)) as Page
}

async function plainFeed() {
  for (let count = 0, after = 0; ;) {
    const { data, next_after } = await get(`/events?limit=1000&after=${after}`)
    if (!data.length) return count
    count += data.length
    after = next_after
  }
}

async function kitFeed() {
  const events = client.events.iterate()
  let count = 0
  while (!(await events.next()).done) count++
  return count
}

const paging = (list: (cursor?: string) => Promise<Omit<Page, 'next_after'>>) => async () => {
  for (let count = 0, cursor: string | undefined; ;) {
    const { data, next_cursor } = await list(cursor)
    count += data.length
    if (!next_cursor) return count
    cursor = next_cursor
  }
}

const calling = (call: () => Promise<unknown>) => async () => {
  for (let left = work.calls; left > 0; left--) await call()
  return work.calls
}

function verifying({ header, body: text, times }: Work['small']): Run[] {
  const { secret, now } = work
  const [body, signature] = [Buffer.from(text), header.slice(-64)]
  const bare = () =>
    createHmac('sha256', secret).update(`${now}.`).update(body).digest('hex') === signature &&
    JSON.parse(body.toString())
  return [() => parseWebhook({ secret, header, body }), bare].map((call) => () => {
    let done = 0
    for (let left = times; left > 0; left--) if (call()) done++
    return done
  })
}

const cases: Record<string, Run[]> = {
  small: verifying(work.small),
  large: verifying(work.large),
  calls: [calling(client.sourceIps.list), calling(() => get('/source-ips'))],
  feed: [kitFeed, plainFeed],
  deliveries: [
    paging((cursor) => client.deliveries.list({ limit: 1000, cursor })),
    paging((cursor) => get(`/deliveries?limit=1000${cursor ? `&cursor=${cursor}` : ''}`)),
  ],
}
for (const [name, sides] of Object.entries(cases)) {
  for (let round = 0; round < work.rounds; round++) {
    for (const [index, run] of sides.entries()) {
      const start = performance.now()
      const done = await run()
      console.log(`${name} ${index ? 'plain' : 'kit'} ${done} ${performance.now() - start}`)
    }
  }
}
