import { z } from 'zod'
import { eventSchema } from '../events'
import { label, partnerId, time } from '../fields'
import { limits } from '../limits'
import { defineOperation } from '../operation'
import { publicationAsSent } from '../publications'
import { timeZone } from '../time-zone'
import { createdApiKey, keyRole, newApiKey } from './api-keys'

const common = { access: 'platform', tag: 'Platform' } as const

export const partnerParams = z.object({ id: partnerId })

const partner = { ...common, path: '/platform/partners/{id}', params: partnerParams } as const

export const putPartnerOperation = defineOperation({
  ...partner,
  id: 'putPartner',
  permission: 'platform.manage',
  method: 'put',
  summary: 'Create or rename a partner',
  body: z.strictObject({
    name: label,
    time_zone: timeZone.nullish().describe('The IANA zone of its statements. Left out, it stays; null clears it.'),
  }),
  status: 200,
  response: z.object({ id: z.string(), name: z.string(), time_zone: z.string().nullable(), created_at: time }),
})

export const renamePartnerOperation = defineOperation({
  ...putPartnerOperation,
  id: 'renamePartner',
  permission: 'platform.manage',
  method: 'patch',
  summary: 'Rename a partner, and never create one',
})

export const erasePartnerOperation = defineOperation({
  ...partner,
  id: 'erasePartner',
  permission: 'platform.manage',
  method: 'delete',
  summary: 'Erase a partner and everything of theirs',
  status: 204,
})

export const issueApiKeyOperation = defineOperation({
  ...partner,
  id: 'issueApiKey',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/partners/{id}/api-keys',
  summary: 'Make an API key for a partner',
  body: newApiKey,
  status: 201,
  response: createdApiKey,
  idempotency: 'answer',
})

export const createPortalLinkOperation = defineOperation({
  ...partner,
  id: 'createPortalLink',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/partners/{id}/portal-links',
  summary: "Make a link that signs a browser in to the partner's portal, once",
  body: z.strictObject({
    role: keyRole,
    name: label.nullish().describe("Whom it is for. The partner's audit log shows it."),
  }),
  status: 201,
  response: z.object({ url: z.string(), expires_at: time }),
  idempotency: 'answer',
})

export const publishEventOperation = defineOperation({
  ...common,
  id: 'publishEvent',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/events',
  summary: 'Publish an event',
  description: 'Answers once the event is on disk.',
  body: publicationAsSent,
  status: 202,
  response: eventSchema,
  idempotency: 'events',
})

export const publishBatchOperation = defineOperation({
  ...common,
  id: 'publishBatch',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/events/batch',
  summary: 'Publish several events, all or none',
  body: z.strictObject({ events: z.array(publicationAsSent).max(limits.listItems) }),
  status: 202,
  response: z.object({ events: z.array(eventSchema).describe('In the order given.') }),
  idempotency: 'events',
})
