import { z } from 'zod'
import { accountLimits } from '../account-limits'
import {
  email,
  invitationSchema,
  linkSchema,
  linkToken,
  mailLanguage,
  newPassword,
  ownCode,
  password,
  teammateSchema,
} from '../accounts'
import { missedSchema } from '../endpoints'
import { integerText, keyword, label, listOf, pageOf, pageSize, partnerId, receiverId, text, time } from '../fields'
import { removalQuery } from '../keys'
import { defineOperation } from '../operation'
import { operatorRoles, partnerRoles } from '../permissions'
import { partnerParams } from './platform'

const forAnyone = { access: 'public', tag: 'Accounts', method: 'post' } as const
const forPerson = { access: 'person', tag: 'Accounts', method: 'put', status: 204 } as const
const forPartner = { access: 'partner', tag: 'Team and alerts' } as const
const forPlatform = { access: 'platform', tag: 'Platform' } as const

export const inspectLinkOperation = defineOperation({
  ...forAnyone,
  id: 'inspectLink',
  permission: 'none',
  path: '/links/inspect',
  summary: 'See what a one-time link is for, without using it',
  body: z.strictObject({ token: linkToken.describe('What follows `#` in the link.') }),
  status: 200,
  response: z.object({
    kind: z.enum(['portal', 'invitation', 'reset', 'operator']),
    partner_name: z.string().nullable(),
    email: z.string().nullable(),
    language: z.enum(['en', 'ru']).nullable(),
    role: z.enum([...partnerRoles, ...operatorRoles]).nullable(),
    account: z
      .enum(['none', 'proved', 'unproved'])
      .nullable()
      .describe('What the invited address has. Null unless this token proves the address.'),
  }),
})

export const requestResetOperation = defineOperation({
  ...forAnyone,
  id: 'requestPasswordReset',
  permission: 'none',
  path: '/password-resets',
  summary: 'Mail a link that resets a password',
  description: 'The answer is the same whether or not the address has an account.',
  body: z.strictObject({ email }),
  status: 204,
})

export const changePasswordOperation = defineOperation({
  ...forPerson,
  id: 'changePassword',
  permission: 'account.manage',
  path: '/account/password',
  summary: 'Change your password, and end your other sign-ins',
  body: z.strictObject({ password, new_password: newPassword, code: ownCode }),
})

export const setLanguageOperation = defineOperation({
  ...forPerson,
  id: 'setLanguage',
  permission: 'account.manage',
  path: '/account/language',
  summary: 'Choose the language of your mail',
  body: z.strictObject({ language: mailLanguage }),
})

export const openPortalOperation = defineOperation({
  ...forPerson,
  id: 'openPortal',
  permission: 'account.manage',
  path: '/account/partner',
  summary: "Open a partner's portal in this browser",
  description: 'One of your own partners, or for an operator any.',
  body: z.strictObject({ partner_id: receiverId }),
})

const teammateId = label.describe("The teammate's or the invitation's id.")

const listTeam = {
  method: 'get',
  summary: 'List teammates and open invitations',
  status: 200,
  response: listOf(teammateSchema),
} as const

const invite = {
  method: 'post',
  summary: 'Invite a teammate',
  body: z.strictObject({
    email,
    role: keyword(partnerRoles)
      .optional()
      .describe("By default `owner` for a partner's first person, and then `developer`."),
    language: mailLanguage.optional().describe('Of the mail, by default English, and of the page that it opens.'),
  }),
  status: 201,
  response: invitationSchema.extend({ role: z.enum(partnerRoles) }),
} as const

const remove = {
  method: 'delete',
  summary: 'Remove a teammate, or cancel an invitation',
  query: removalQuery,
  status: 204,
} as const

export const listTeammatesOperation = defineOperation({
  ...forPartner,
  ...listTeam,
  id: 'listTeammates',
  permission: 'team.read',
  path: '/teammates',
})

export const inviteTeammateOperation = defineOperation({
  ...forPartner,
  ...invite,
  id: 'inviteTeammate',
  permission: 'team.manage',
  path: '/invitations',
  idempotency: 'answer',
})

export const removeTeammateOperation = defineOperation({
  ...forPartner,
  ...remove,
  id: 'removeTeammate',
  permission: 'team.manage',
  path: '/teammates/{id}',
  params: z.object({ id: teammateId }),
})

const alertAddresses = z
  .array(email)
  .max(accountLimits.alertAddresses)
  .meta({ example: ['dev@school.example'] })
const alertSettings = z.object({
  emails: z.array(z.string()).describe('With none, alerts go to every teammate but the accountants.'),
  language: z.enum(['en', 'ru']),
  mail_enabled: z.boolean().describe('False if the service has no mail server.'),
})
const alerts = { ...forPartner, path: '/alert-settings', status: 200, response: alertSettings } as const

export const getAlertSettingsOperation = defineOperation({
  ...alerts,
  id: 'getAlertSettings',
  permission: 'alerts.manage',
  method: 'get',
  summary: 'Get the addresses for alerts',
})

export const putAlertSettingsOperation = defineOperation({
  ...alerts,
  id: 'putAlertSettings',
  permission: 'alerts.manage',
  method: 'put',
  summary: 'Set the addresses for alerts',
  body: z.strictObject({ emails: alertAddresses.optional(), language: mailLanguage.optional() }),
})

const partnerHealth = z
  .object({
    id: z.string(),
    name: z.string(),
    created_at: time,
    status: z
      .enum(['failing', 'healthy', 'paused', 'idle', 'no_endpoints'])
      .describe('The first of these that any live endpoint has.'),
    endpoints: z.int(),
    failing_since: time.nullable(),
    last_delivered_at: time.nullable(),
    pending: z.int().describe("The sum of the endpoints' backlogs."),
    missed: missedSchema.omit({ last_event_id: true }).nullable().describe('Summed over the endpoints.'),
  })
  .meta({ id: 'PartnerHealth' })

export type PartnerHealth = z.infer<typeof partnerHealth>

export const getOverviewOperation = defineOperation({
  ...forPlatform,
  id: 'getOverview',
  permission: 'platform.read',
  method: 'get',
  path: '/platform/overview',
  summary: 'Get the totals over all partners',
  status: 200,
  response: z.object({
    partners: z.int(),
    failing_partners: z.int(),
    pending: z.int(),
    delay_seconds: z.number().describe('How long the oldest delivery to a working endpoint has been due.'),
    last_event_id: z.int().describe('As of a few seconds ago.'),
    event_id_warning: z
      .enum(['near', 'past'])
      .nullable()
      .describe('`near` from half way to the end of 32 bits, and `past` for 30 days after it.'),
  }),
})

export const listPartnersOperation = defineOperation({
  ...forPlatform,
  id: 'listPartners',
  permission: 'platform.read',
  method: 'get',
  path: '/platform/partners',
  summary: 'List partners with their health: the failing first, then those with missed events or a backlog',
  description: 'The order follows their health, so a partner may move between pages.',
  query: z.strictObject({
    q: text
      .trim()
      .optional()
      .describe(
        'A part of the id, the name, or an address of the team, its invitations or its alerts, in any letter case.',
      ),
    cursor: integerText(0).default(0),
    limit: pageSize,
  }),
  status: 200,
  response: pageOf(partnerHealth),
})

export const createPartnerOperation = defineOperation({
  ...forPlatform,
  id: 'createPartner',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/partners',
  summary: 'Create a partner, unless its id is taken',
  body: z.strictObject({
    id: partnerId.refine((id) => !/^\.\.?$/.test(id), 'must not be "." or "..", which no URL can hold'),
    name: label,
  }),
  status: 201,
  response: partnerHealth,
  idempotency: 'answer',
})

export const getPartnerOperation = defineOperation({
  ...forPlatform,
  id: 'getPartner',
  permission: 'platform.read',
  method: 'get',
  path: '/platform/partners/{id}/health',
  summary: 'Get a partner with its health',
  params: partnerParams,
  status: 200,
  response: partnerHealth,
})

export const listPartnerTeamOperation = defineOperation({
  ...forPlatform,
  ...listTeam,
  id: 'listPartnerTeam',
  permission: 'platform.read',
  path: '/platform/partners/{id}/teammates',
  params: partnerParams,
})

export const inviteToPartnerOperation = defineOperation({
  ...forPlatform,
  ...invite,
  id: 'inviteToPartner',
  permission: 'platform.manage',
  path: '/platform/partners/{id}/invitations',
  params: partnerParams,
  idempotency: 'answer',
})

const teammateParams = partnerParams.extend({ teammate_id: teammateId })

export const removeFromPartnerOperation = defineOperation({
  ...forPlatform,
  ...remove,
  id: 'removeFromPartner',
  permission: 'platform.manage',
  path: '/platform/partners/{id}/teammates/{teammate_id}',
  params: teammateParams,
})

export const createResetLinkOperation = defineOperation({
  ...forPlatform,
  id: 'createResetLink',
  permission: 'accounts.manage',
  method: 'post',
  path: '/platform/partners/{id}/teammates/{teammate_id}/reset-links',
  summary: "Make a link that resets a teammate's password",
  params: teammateParams,
  status: 201,
  response: linkSchema,
  idempotency: 'answer',
})
