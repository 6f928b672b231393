import { z } from 'zod'
import { invitationSchema, linkSchema, linkToken, mailLanguage, mailOutcome, email, personSchema } from '../accounts'
import { keyword, label, listOf, partnerId } from '../fields'
import { removalQuery } from '../keys'
import { defineOperation } from '../operation'
import { operatorRoles, partnerRoles } from '../permissions'
import { partnerParams } from './platform'

const forPerson = { access: 'person', tag: 'Accounts' } as const
const forAdmin = { access: 'platform', permission: 'accounts.manage', tag: 'Operators' } as const

const place = z.object({ id: z.string(), name: z.string(), role: z.enum(partnerRoles) })

const account = z.object({
  email: z.string().nullable().describe('Null after a portal link.'),
  operator_role: z.enum(operatorRoles).nullable(),
  partner: place
    .extend({ role: z.enum([...partnerRoles, ...operatorRoles]) })
    .nullable()
    .describe('The partner that `X-Whiteboard-Partner` names, or else the open one. Null if you have no role in it.'),
  opened_partner_id: z.string().nullable(),
  partners: z.array(place).describe('Those whose team you are in.'),
})

export type AccountView = z.infer<typeof account>

export const getAccountOperation = defineOperation({
  ...forPerson,
  id: 'getAccount',
  permission: 'sign_in.read',
  method: 'get',
  path: '/account',
  summary: 'See who is signed in, and their roles',
  status: 200,
  response: account,
})

export const acceptInvitationOperation = defineOperation({
  ...forPerson,
  id: 'acceptInvitation',
  permission: 'account.manage',
  method: 'post',
  path: '/account/invitations',
  summary: 'Accept an invitation to your address, with the account that you have',
  body: z.strictObject({ token: linkToken.describe('What follows `#` in the link.') }),
  status: 204,
})

export const leavePartnerOperation = defineOperation({
  ...forPerson,
  id: 'leavePartner',
  permission: 'account.manage',
  method: 'delete',
  path: '/account/partners/{id}',
  summary: "Leave a partner's team",
  description: 'An account is erased with the last of its roles.',
  params: z.object({ id: partnerId }),
  status: 204,
})

const teammateId = label.describe("The teammate's id.")
const teammateParams = partnerParams.extend({ teammate_id: teammateId })

const changeRole = {
  method: 'patch',
  summary: "Change a teammate's role",
  description: 'It binds their next request. A team cannot demote its last owner.',
  query: removalQuery,
  body: z.strictObject({ role: keyword(partnerRoles).meta({ example: 'viewer' }) }),
  status: 204,
} as const

export const changeRoleOperation = defineOperation({
  ...changeRole,
  id: 'changeRole',
  access: 'partner',
  permission: 'team.manage',
  tag: 'Team and alerts',
  path: '/teammates/{id}',
  params: z.object({ id: teammateId }),
})

export const changeRoleInPartnerOperation = defineOperation({
  ...changeRole,
  id: 'changeRoleInPartner',
  access: 'platform',
  permission: 'platform.manage',
  tag: 'Platform',
  path: '/platform/partners/{id}/teammates/{teammate_id}',
  params: teammateParams,
})

export const mailResetLinkOperation = defineOperation({
  id: 'mailResetLink',
  access: 'platform',
  permission: 'resets.mail',
  tag: 'Platform',
  method: 'post',
  path: '/platform/partners/{id}/teammates/{teammate_id}/reset-mails',
  summary: 'Mail a teammate a link that resets their password',
  description: 'The caller never sees the link. 409 if the service has no mail server.',
  params: teammateParams,
  status: 202,
  response: mailOutcome,
})

const operatorSchema = personSchema.extend({ role: z.enum(operatorRoles) }).meta({ id: 'Operator' })
const operator = {
  ...forAdmin,
  path: '/platform/operators/{id}',
  params: z.object({ id: label.describe("The operator's id.") }),
} as const

export const listOperatorsOperation = defineOperation({
  ...forAdmin,
  id: 'listOperators',
  method: 'get',
  path: '/platform/operators',
  summary: 'List operators and their open invitations',
  status: 200,
  response: listOf(operatorSchema),
})

export const inviteOperatorOperation = defineOperation({
  ...forAdmin,
  id: 'inviteOperator',
  method: 'post',
  path: '/platform/operators/invitations',
  summary: 'Invite an operator',
  body: z.strictObject({ email, role: keyword(operatorRoles).default('support'), language: mailLanguage.optional() }),
  status: 201,
  response: invitationSchema.extend({ role: z.enum(operatorRoles) }),
  idempotency: 'answer',
})

export const changeOperatorRoleOperation = defineOperation({
  ...operator,
  id: 'changeOperatorRole',
  method: 'patch',
  summary: "Change an operator's role",
  description: 'The last admin stays one.',
  query: removalQuery,
  body: z.strictObject({ role: keyword(operatorRoles) }),
  status: 204,
})

export const removeOperatorOperation = defineOperation({
  ...operator,
  id: 'removeOperator',
  method: 'delete',
  summary: 'Remove an operator, or cancel an invitation',
  query: removalQuery,
  status: 204,
})

export const createOperatorResetLinkOperation = defineOperation({
  ...operator,
  id: 'createOperatorResetLink',
  method: 'post',
  path: '/platform/operators/{id}/reset-links',
  summary: "Make a link that resets an operator's password",
  status: 201,
  response: linkSchema,
  idempotency: 'answer',
})
