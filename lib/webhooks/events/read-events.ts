import type { EventType } from '@/lib/contract/event-types'
import type { WebhookEvent } from '@/lib/contract/events'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'

const present = ({ body }: { body: string }) => JSON.parse(body) as WebhookEvent

export async function listEvents(partnerId: string, query: { after: number; type?: EventType; limit: number }) {
  const rows = await db().event.findMany({
    where: { partnerId, id: { gt: query.after }, type: query.type, sample: false },
    select: { body: true },
    orderBy: { id: 'asc' },
    take: query.limit,
  })
  const data = rows.map(present)
  return { data, next_after: data.at(-1)?.id ?? query.after }
}

export async function getEvent(partnerId: string, id: number) {
  const row = await db().event.findFirst({ where: { partnerId, id, sample: false }, select: { body: true } })
  if (!row) throw notFound('event', id)
  return present(row)
}
