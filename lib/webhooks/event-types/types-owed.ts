import { builtInTypesOf, defaultTypesOf, EVERY_TYPE } from '@/lib/contract/event-types'
import { db } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'

async function typesInFilter({ partnerId, eventTypes }: Endpoint): Promise<readonly string[]> {
  if (!eventTypes.length) return defaultTypesOf(partnerId)
  if (!eventTypes.includes(EVERY_TYPE)) return eventTypes
  // Deleted types too, whose events may still be kept.
  const added = await db().addedEventType.findMany({ select: { type: true } })
  return [...builtInTypesOf(partnerId), ...added.map(({ type }) => type)]
}

/** The types of the real events that an endpoint should have, by its present filter. */
export const typesOwedTo = async (endpoint: Endpoint) =>
  endpoint.sandbox ? [] : (await typesInFilter(endpoint)).filter((type) => type !== 'webhook.test')
