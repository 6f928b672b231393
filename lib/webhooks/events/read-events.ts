import { defaultTypesOf, EVERY_TYPE } from '@/lib/contract/event-types'
import type { AnyEvent } from '@/lib/contract/events'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { partTransaction } from '@/lib/system/part-transaction'
import { checkSoughtType } from '@/lib/webhooks/event-types/check-type-names'

const present = ({ body }: { body: string }) => JSON.parse(body) as AnyEvent

export interface FeedQuery {
  after: number
  type?: string
  limit: number
}

const readEveryType = (partnerId: string, { after, limit }: FeedQuery) =>
  db().event.findMany({
    where: { partnerId, id: { gt: after }, sample: false },
    select: { body: true },
    orderBy: { id: 'asc' },
    take: limit,
  })

/** Each type is read from the index by itself, so a page costs the same however many other events lie between. */
const readTypes = (partnerId: string, types: readonly string[], { after, limit }: FeedQuery) =>
  partTransaction(
    (tx) => tx.$queryRaw<{ body: string }[]>`
      -- A look-up for each id. Given them as a list, the planner may read the partner's whole history and filter it.
      SELECT (SELECT body FROM events WHERE partner_id = ${partnerId} AND id = page.id) AS body FROM (
        SELECT id FROM unnest(${types}::text[]) asked (name), LATERAL (
          SELECT id FROM events
          -- Compared as a row, which only the index by type can serve.
          WHERE partner_id = ${partnerId} AND (type, id) > (name, ${after}::bigint) AND type <= name AND NOT sample
          ORDER BY type, id LIMIT ${limit}) event
        ORDER BY id LIMIT ${limit}) page
      ORDER BY id`,
  )

/** Null for every type. */
export const typesAsked = (partnerId: string, type?: string): readonly string[] | null =>
  type === EVERY_TYPE ? null : type ? [type] : defaultTypesOf(partnerId)

export async function listEvents(partnerId: string, query: FeedQuery) {
  await checkSoughtType(partnerId, query.type)
  const types = typesAsked(partnerId, query.type)
  const rows = await (types ? readTypes(partnerId, types, query) : readEveryType(partnerId, query))
  const data = rows.map(present)
  return { data, next_after: data.at(-1)?.id ?? query.after }
}

export async function getEvent(partnerId: string, id: number) {
  const row = await db().event.findFirst({ where: { partnerId, id, sample: false }, select: { body: true } })
  if (!row) throw notFound('event', id)
  return present(row)
}
