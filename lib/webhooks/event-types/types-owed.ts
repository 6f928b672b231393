import { builtInTypesOf, defaultTypesOf, EVERY_TYPE } from '@/lib/contract/event-types'
import { db } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'

const wantsEvery = ({ eventTypes }: Endpoint) => eventTypes.includes(EVERY_TYPE)

function typesInFilter(endpoint: Endpoint, added: { type: string }[]): readonly string[] {
  const { partnerId, eventTypes } = endpoint
  if (!eventTypes.length) return defaultTypesOf(partnerId)
  return wantsEvery(endpoint) ? [...builtInTypesOf(partnerId), ...added.map(({ type }) => type)] : eventTypes
}

/** The types of the real events that each endpoint should have, by its present filter. */
export async function typesOwedToEach(endpoints: Endpoint[]) {
  // Deleted types too, whose events may still be kept.
  const added = endpoints.some(wantsEvery) ? await db().addedEventType.findMany({ select: { type: true } }) : []
  return endpoints.map((endpoint) =>
    endpoint.sandbox ? [] : typesInFilter(endpoint, added).filter((type) => type !== 'webhook.test'),
  )
}

export const typesOwedTo = async (endpoint: Endpoint) => (await typesOwedToEach([endpoint]))[0]!
