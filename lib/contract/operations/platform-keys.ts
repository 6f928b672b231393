import { z } from 'zod'
import { label, listOf, time } from '../fields'
import { defineOperation } from '../operation'

const common = { path: '/platform/keys', access: 'platform', tag: 'Platform' } as const

const platformKey = z
  .object({
    id: z.string(),
    name: z.string(),
    ends_with: z.string(),
    masked: z.string(),
    created_at: time,
    last_used_at: time.nullable().describe('To the minute.'),
  })
  .meta({ id: 'PlatformKey' })

export const listPlatformKeysOperation = defineOperation({
  ...common,
  id: 'listPlatformKeys',
  permission: 'platform.manage',
  method: 'get',
  summary: 'List platform keys, newest first',
  description: '`PLATFORM_API_KEY` works beside them, and is not listed.',
  status: 200,
  response: listOf(platformKey),
})

export const createPlatformKeyOperation = defineOperation({
  ...common,
  id: 'createPlatformKey',
  permission: 'platform.manage',
  method: 'post',
  summary: 'Make a platform key',
  body: z.strictObject({ name: label.describe('The audit log shows it.') }),
  status: 201,
  response: platformKey.extend({ key: z.string().describe('Shown only this once.') }),
  idempotency: 'answer',
})

export const revokePlatformKeyOperation = defineOperation({
  ...common,
  id: 'revokePlatformKey',
  permission: 'platform.manage',
  method: 'delete',
  path: '/platform/keys/{id}',
  summary: 'Revoke a platform key',
  description: 'Every instance refuses it by the time of the answer.',
  params: z.object({ id: label.describe("The key's id.") }),
  status: 204,
})
