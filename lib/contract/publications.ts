import { z } from 'zod'
import { eventTypes } from './event-types'
import { addedTypeName, eventDataSchemas, type AnyContent } from './events'
import { idempotencyKey, objectAsSent, partnerId, requestTime } from './fields'

export type Publication = AnyContent & {
  partner_id: string
  created_at?: Date | null
  idempotency_key?: string | null
}

const publicationOf = <Type extends z.ZodType>(type: Type, data: z.ZodType) =>
  z.strictObject({
    partner_id: partnerId,
    type,
    data,
    created_at: requestTime.nullish().describe('When it happened. Now, by default.'),
    idempotency_key: idempotencyKey.nullish().describe('A repeat with the same key gives the first event.'),
  })

/** By type. The `partner.*` types are not here: only this service makes them. */
export const builtInPublications = new Map<string, z.ZodType>(
  [...eventTypes, 'balance.changed' as const].map((type) => [
    type,
    publicationOf(z.literal(type), eventDataSchemas[type]),
  ]),
)

/** Its `data` has yet to meet its type's own schema. */
export const addedPublication = publicationOf(addedTypeName, objectAsSent)

const { anyOf } = z.toJSONSchema(z.union([...builtInPublications.values(), addedPublication]), { io: 'input' })

/** Let through unchecked, since only the database knows which types there are. `readPublications` validates it. */
export const publicationAsSent = z.unknown().meta({ id: 'Publication', anyOf })
