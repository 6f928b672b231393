import { z } from 'zod'
import { label, listOf } from '../fields'
import { keyExpiry, keySchema } from '../keys'
import { defineOperation } from '../operation'

const common = { path: '/platform/keys', access: 'platform', tag: 'Platform' } as const

const platformKey = keySchema.meta({ id: 'PlatformKey' })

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
  body: z.strictObject({ name: label.describe('The audit log shows it.'), expires_at: keyExpiry }),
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
