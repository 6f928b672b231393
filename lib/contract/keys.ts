import { z } from 'zod'
import { keyword, requestTime, time } from './fields'
import { actorKinds } from './operations/audit'

/** What a partner's key and a platform key have in common. */
export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  ends_with: z.string(),
  masked: z.string(),
  created_at: time,
  created_by: z
    .object({ kind: z.enum(actorKinds), name: z.string() })
    .nullable()
    .describe('Null for an imported key.'),
  expires_at: time.nullable(),
  last_used_at: time.nullable().describe('To the minute.'),
})

export const keyExpiry = requestTime
  .nullish()
  .describe(
    'From then on it gets 401 with the code `key_expired`. By default never, or with the key of its own kind that makes it.',
  )
  .meta({ example: undefined })

export const removalQuery = z.strictObject({
  revoke_keys: keyword(['true', 'false'])
    .default('false')
    .describe('Whether the keys that this person made are revoked too.'),
})
