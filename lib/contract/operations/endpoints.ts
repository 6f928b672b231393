import { z } from 'zod'
import {
  endpointChanges,
  endpointParams,
  endpointSchema,
  endpointWithSecret,
  newEndpoint,
  secretSchema,
} from '../endpoints'
import { eventSchema } from '../events'
import { integerText, listOf, requestTime, text, typeName } from '../fields'
import { limits } from '../limits'
import { defineOperation } from '../operation'

const all = { path: '/endpoints', access: 'partner', tag: 'Endpoints' } as const
const one = { ...all, path: '/endpoints/{id}', params: endpointParams } as const
const since = requestTime.describe('Events accepted at or after this moment.')
const upTo = 'Leaves out events with a higher id.'

export const listEndpointsOperation = defineOperation({
  ...all,
  id: 'listEndpoints',
  permission: 'webhooks.read',
  method: 'get',
  summary: 'List endpoints, oldest first',
  status: 200,
  response: listOf(endpointSchema),
})

export const createEndpointOperation = defineOperation({
  ...all,
  id: 'createEndpoint',
  permission: 'webhooks.manage',
  method: 'post',
  summary: 'Add an endpoint',
  body: newEndpoint,
  status: 201,
  response: endpointWithSecret,
  idempotency: 'answer',
})

export const getEndpointOperation = defineOperation({
  ...one,
  id: 'getEndpoint',
  permission: 'webhooks.read',
  method: 'get',
  summary: 'Get an endpoint',
  status: 200,
  response: endpointSchema,
})

export const updateEndpointOperation = defineOperation({
  ...one,
  id: 'updateEndpoint',
  permission: 'webhooks.manage',
  method: 'patch',
  summary: 'Change, pause or resume an endpoint',
  description: 'Stored credentials never follow the URL to another host or port: give them again, or remove them.',
  body: endpointChanges,
  status: 200,
  response: endpointSchema,
})

export const deleteEndpointOperation = defineOperation({
  ...one,
  id: 'deleteEndpoint',
  permission: 'webhooks.manage',
  method: 'delete',
  summary: 'Delete an endpoint',
  description: 'Its pending deliveries are cancelled.',
  status: 204,
})

export const getSecretOperation = defineOperation({
  ...one,
  id: 'getSecret',
  permission: 'secrets.read',
  method: 'get',
  path: '/endpoints/{id}/secret',
  summary: 'Show the signing secret',
  status: 200,
  response: secretSchema,
})

export const rotateSecretOperation = defineOperation({
  ...one,
  id: 'rotateSecret',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/endpoints/{id}/rotate-secret',
  summary: 'Replace the signing secret',
  description: 'Requests carry both signatures for the overlap. During an overlap, only a rotation with 0 is allowed.',
  body: z.strictObject({
    overlap_seconds: z.int().min(0).max(limits.overlapSeconds).default(limits.defaultOverlapSeconds),
  }),
  status: 200,
  response: secretSchema,
  idempotency: 'answer',
})

export const setOverlapOperation = defineOperation({
  ...one,
  id: 'setOverlap',
  permission: 'webhooks.manage',
  method: 'put',
  path: '/endpoints/{id}/overlap',
  summary: "Lengthen or end the previous secret's overlap",
  description: 'A secret that has ended cannot be brought back.',
  body: z.strictObject({
    overlap_seconds: z
      .int()
      .min(0)
      .max(limits.overlapSeconds)
      .describe('How long it still works, from now. 0 ends it.')
      .meta({ example: 604_800 }),
  }),
  status: 200,
  response: endpointSchema,
})

export const testEndpointOperation = defineOperation({
  ...one,
  id: 'testEndpoint',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/endpoints/{id}/test',
  summary: 'Send a test event or a sample',
  description: 'Only a sandbox endpoint takes a type other than `webhook.test`.',
  body: z.strictObject({ type: typeName.default('webhook.test'), message: text.nullish() }),
  status: 202,
  response: eventSchema,
  sendsTest: true,
  idempotency: 'answer',
})

export const previewRecoveryOperation = defineOperation({
  ...one,
  id: 'previewRecovery',
  permission: 'webhooks.read',
  method: 'get',
  path: '/endpoints/{id}/recover',
  summary: 'Count what a recovery would send',
  description: 'After a recovery, the same call shows its progress.',
  query: z.strictObject({ since, last_event_id: integerText(0).optional().describe(upTo) }),
  status: 200,
  response: z.object({
    count: z.int().describe('Events that the endpoint should have and has not got.'),
    pending: z.int().describe('How many of them are still being tried.'),
    last_event_id: z.int().describe('The last id that was looked at. Pass it on, and later events stay out.'),
  }),
})

export const recoverEndpointOperation = defineOperation({
  ...one,
  id: 'recoverEndpoint',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/endpoints/{id}/recover',
  summary: 'Send every missed event',
  description: "Covers each real event that fits the endpoint's present filter and was not delivered to it.",
  body: z.strictObject({
    since,
    last_event_id: z.int().min(0).optional().describe(upTo),
    only_missed: z.boolean().optional().describe('Only events whose attempts ran out, as `health.missed` counts them.'),
  }),
  status: 202,
  response: z.object({ count: z.int() }),
})
