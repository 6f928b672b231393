import { z } from 'zod'
import { isBuiltIn } from '../event-types'
import { jsonObject } from '../events'
import { label, listOf, objectAsSent, text, time } from '../fields'
import { defineOperation } from '../operation'
import type { TypeFaultReason } from '../problem'
import { typeLimits } from '../type-limits'

const refusedAs = (reason: TypeFaultReason, error: string) => ({ error, params: { reason }, abort: true })

const newTypeName = z
  .string()
  .trim()
  .toLowerCase()
  .max(typeLimits.nameLength, { abort: true })
  .regex(/^[a-z][a-z0-9_-]*(\.[a-z0-9_-]+)+$/, 'must be words joined by dots, such as lesson.recording_ready')
  .refine((type) => !isBuiltIn(type), refusedAs('built_in_type', 'is built in, and cannot be redefined or deleted'))
  .refine(
    (type) => !type.startsWith('partner.'),
    refusedAs('reserved_type', 'must not begin with "partner.", as the platform\'s own webhooks do'),
  )
  .meta({ example: 'lesson.recording_ready' })

const typeDefinition = z.strictObject({
  description: z.strictObject({ en: label, ru: text.trim().nullish() }),
  schema: objectAsSent.describe('A JSON Schema of `data`, which refers to nothing outside itself.'),
  example: objectAsSent.describe('A `data` that fits it. Sandbox samples carry it.'),
})

const addedType = z
  .object({
    type: z.string(),
    description: z.object({ en: z.string(), ru: z.string().optional() }),
    schema: jsonObject,
    example: jsonObject,
    updated_at: time,
  })
  .meta({ id: 'AddedType' })

export type TypeDefinition = z.infer<typeof typeDefinition>
export type AddedType = z.infer<typeof addedType>

const common = { access: 'platform', tag: 'Platform' } as const
const one = { ...common, path: '/platform/event-types/{type}', params: z.object({ type: newTypeName }) } as const

export const listAddedTypesOperation = defineOperation({
  ...common,
  id: 'listAddedTypes',
  permission: 'platform.read',
  method: 'get',
  path: '/platform/event-types',
  summary: "List the platform's own event types",
  status: 200,
  response: listOf(addedType),
})

export const putAddedTypeOperation = defineOperation({
  ...one,
  id: 'putAddedType',
  permission: 'platform.manage',
  method: 'put',
  summary: 'Add or change an event type',
  description: 'Every instance applies it by the time of the answer. Stored events stay as they are.',
  body: typeDefinition,
  status: 200,
  response: addedType,
})

export const deleteAddedTypeOperation = defineOperation({
  ...one,
  id: 'deleteAddedType',
  permission: 'platform.manage',
  method: 'delete',
  summary: 'Delete an event type',
  description: 'It can no longer be published. Stored events, their deliveries and the filters that name it stay.',
  status: 204,
})
