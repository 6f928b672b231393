import { z } from 'zod'
import { oneTimeCode, ownCode, password } from '../accounts'
import { label, listOf, time } from '../fields'
import { defineOperation } from '../operation'

const own = { access: 'person', permission: 'account.manage', tag: 'Accounts' } as const
const byAdmin = { access: 'platform', permission: 'accounts.manage', tag: 'Platform' } as const

const credentials = z.strictObject({
  password: password.describe('Your own.'),
  code: ownCode,
})

const recoveryCodes = z.object({ recovery_codes: z.array(z.string()).describe('Shown only this once.') })

export const getSecondFactorOperation = defineOperation({
  ...own,
  id: 'getSecondFactor',
  method: 'get',
  path: '/account/second-factor',
  summary: 'See whether you have a second factor',
  status: 200,
  response: z.object({
    added_at: time.nullable().describe('Null if you have none.'),
    recovery_codes_left: z.int(),
    required: z.boolean().describe('True for an operator, while an admin requires it.'),
  }),
})

export const setUpSecondFactorOperation = defineOperation({
  ...own,
  id: 'setUpSecondFactor',
  method: 'post',
  path: '/account/second-factor',
  summary: 'Begin to add or replace your second factor',
  description: 'Nothing changes until you confirm it, from the same browser and within 15 minutes.',
  body: credentials,
  status: 200,
  response: z.object({
    secret: z.string().describe('For TOTP (RFC 6238) with SHA-1, 6 digits and 30 seconds. In base 32.'),
    uri: z.string().describe('The same as an `otpauth:` URI, for a QR code.'),
  }),
})

export const confirmSecondFactorOperation = defineOperation({
  ...own,
  id: 'confirmSecondFactor',
  method: 'post',
  path: '/account/second-factor/confirm',
  summary: 'Turn the new second factor on, and end your other sign-ins',
  body: z.strictObject({ code: oneTimeCode.describe('Made from the new secret.') }),
  status: 200,
  response: recoveryCodes,
})

export const removeSecondFactorOperation = defineOperation({
  ...own,
  id: 'removeSecondFactor',
  method: 'post',
  path: '/account/second-factor/remove',
  summary: 'Remove your second factor',
  body: credentials,
  status: 204,
})

export const renewRecoveryCodesOperation = defineOperation({
  ...own,
  id: 'renewRecoveryCodes',
  method: 'post',
  path: '/account/second-factor/recovery-codes',
  summary: 'Replace your recovery codes',
  body: credentials,
  status: 200,
  response: recoveryCodes,
})

export const listSignInsOperation = defineOperation({
  ...own,
  id: 'listSignIns',
  method: 'get',
  path: '/account/sign-ins',
  summary: 'List your sign-ins, newest first',
  status: 200,
  response: listOf(
    z.object({
      id: z.string(),
      current: z.boolean().describe('True for the one that asks.'),
      browser: z.string().nullable().describe('As the browser named itself.'),
      os: z.string().nullable(),
      created_at: time,
      last_used_at: time.describe('To the minute.'),
    }),
  ),
})

export const endSignInsOperation = defineOperation({
  ...own,
  id: 'endSignIns',
  method: 'post',
  path: '/account/sign-ins/end',
  summary: 'End one of your sign-ins, or all the others',
  body: credentials.pick({ password: true }).extend({ id: label.optional().describe('Without it, all but this one.') }),
  status: 204,
})

const params = z.object({ account_id: label.describe("A teammate's or an operator's id.") })

export const clearSecondFactorOperation = defineOperation({
  ...byAdmin,
  id: 'clearSecondFactor',
  method: 'post',
  path: '/platform/accounts/{account_id}/clear-second-factor',
  summary: "Clear another person's lost second factor, and end their sign-ins",
  params,
  body: credentials,
  status: 204,
})

export const signOutAccountOperation = defineOperation({
  ...byAdmin,
  id: 'signOutAccount',
  method: 'delete',
  path: '/platform/accounts/{account_id}/sign-ins',
  summary: "End all of another person's sign-ins",
  params,
  status: 204,
})

const policy = z.object({
  operators_need_second_factor: z.boolean().describe('An operator who has none can then do nothing but add one.'),
})
const ofPolicy = { ...byAdmin, path: '/platform/sign-in-policy', status: 200, response: policy } as const

export const getSignInPolicyOperation = defineOperation({
  ...ofPolicy,
  id: 'getSignInPolicy',
  method: 'get',
  summary: 'See whether operators must have a second factor',
})

export const putSignInPolicyOperation = defineOperation({
  ...ofPolicy,
  id: 'putSignInPolicy',
  method: 'put',
  summary: 'Require a second factor of operators, or stop requiring it',
  body: credentials.extend(policy.shape),
})
