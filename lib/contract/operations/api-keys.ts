import { z } from 'zod'
import { keyword, label, listOf, text } from '../fields'
import { keyExpiry, keySchema } from '../keys'
import { defineOperation } from '../operation'
import { keyRoles } from '../permissions'

const common = { path: '/api-keys', access: 'partner', tag: 'API keys' } as const

const apiKeySchema = keySchema.extend({ role: z.enum(keyRoles) }).meta({ id: 'ApiKey' })

export const keyRole = keyword(keyRoles).default('developer').describe('What it may do. It cannot be `owner`.')

export const newApiKey = z.strictObject({ name: text.trim().nullish(), role: keyRole, expires_at: keyExpiry })

// Scripts pick the key out of this answer by its prefix, so nothing else in it may have that.
export const createdApiKey = apiKeySchema
  .omit({ masked: true, created_by: true })
  .extend({ key: z.string().describe('Shown only this once.') })

export const listApiKeysOperation = defineOperation({
  ...common,
  id: 'listApiKeys',
  permission: 'keys.manage',
  method: 'get',
  summary: 'List API keys',
  status: 200,
  response: listOf(apiKeySchema),
})

export const createApiKeyOperation = defineOperation({
  ...common,
  id: 'createApiKey',
  permission: 'keys.manage',
  method: 'post',
  summary: 'Make an API key',
  body: newApiKey,
  status: 201,
  response: createdApiKey,
  idempotency: 'answer',
})

export const revokeApiKeyOperation = defineOperation({
  ...common,
  id: 'revokeApiKey',
  permission: 'keys.manage',
  method: 'delete',
  path: '/api-keys/{id}',
  summary: 'Revoke an API key',
  params: z.object({ id: label.describe("The key's id.") }),
  status: 204,
})
