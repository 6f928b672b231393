import { z } from 'zod'
import { endpointSchema, endpointSettings, endpointWithSecret } from '../endpoints'
import { eventSchema } from '../events'
import { text } from '../fields'
import { defineOperation } from '../operation'

const common = { path: '/webhook', access: 'partner', tag: 'Default endpoint' } as const

export const putWebhookOperation = defineOperation({
  ...common,
  id: 'putWebhook',
  permission: 'webhooks.manage',
  method: 'put',
  summary: 'Set the default endpoint',
  description: 'Changes the oldest live endpoint, or creates one. Its secret and any omitted setting stay.',
  body: endpointSettings,
  status: 200,
  response: endpointWithSecret,
})

export const getWebhookOperation = defineOperation({
  ...common,
  id: 'getWebhook',
  permission: 'webhooks.read',
  method: 'get',
  summary: 'Get the default endpoint',
  status: 200,
  response: endpointSchema,
})

export const deleteWebhookOperation = defineOperation({
  ...common,
  id: 'deleteWebhook',
  permission: 'webhooks.manage',
  method: 'delete',
  summary: 'Delete the default endpoint',
  description: 'Its pending deliveries are cancelled.',
  status: 204,
})

export const testWebhookOperation = defineOperation({
  ...common,
  id: 'testWebhook',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/webhook/test',
  summary: 'Send a test event',
  description: 'Goes to the default endpoint alone, whatever its filter. With no endpoint it still reaches the feed.',
  body: z.strictObject({ message: text.nullish() }),
  status: 202,
  response: eventSchema,
  sendsTest: true,
  idempotency: 'answer',
})
