import { z } from 'zod'
import { exportFields, fileTypes } from '../exports'
import { cleanKeyword, integerText, keyword, pageOf, pageSize, receiverId, requestTime, text, time } from '../fields'
import { defineOperation } from '../operation'
import { timeZone } from '../time-zone'

export const actorKinds = ['api_key', 'member', 'link', 'operator', 'platform'] as const

export const auditActions = [
  'partner.imported',
  'endpoint.created',
  'endpoint.updated',
  'endpoint.paused',
  'endpoint.resumed',
  'endpoint.deleted',
  'endpoint.recovered',
  'delivery.skipped',
  'secret.viewed',
  'secret.rotated',
  'secret.overlap_changed',
  'secret.overlap_ended',
  'api_key.created',
  'api_key.revoked',
  'balance.imported',
  'balance.set',
  'balance.topped_up',
  'balance.adjusted',
  'teammate.invited',
  'teammate.joined',
  'teammate.role_changed',
  'teammate.removed',
  'teammate.left',
  'teammate.displaced',
  'operator.set_up',
  'operator.invited',
  'operator.joined',
  'operator.role_changed',
  'operator.removed',
  'invitation.cancelled',
  'password.changed',
  'password.link_made',
  'password.link_mailed',
  'password.reset',
  'second_factor.added',
  'second_factor.replaced',
  'second_factor.removed',
  'second_factor.cleared',
  'second_factor.codes_renewed',
  'second_factor.recovery_used',
  'second_factor.locked',
  'sign_ins.ended',
  'alerts.updated',
  'time_zone.set',
  'portal.opened',
] as const

/** The target of these is a partner's id. They outlast that partner, so they hold nothing else of it. */
export const aboutPartnerActions = [
  'partner.created',
  'partner.renamed',
  'partner.erased',
  'portal_link.made',
  'portal_link.used',
] as const

/** What is logged under `@platform`: the above, and changes to the platform's own settings. */
export const platformAuditActions = [
  ...aboutPartnerActions,
  'platform_key.created',
  'platform_key.revoked',
  'event_type.added',
  'event_type.changed',
  'event_type.deleted',
  'sign_in_policy.tightened',
  'sign_in_policy.relaxed',
] as const

export const allAuditActions = [...auditActions, ...platformAuditActions] as const

const auditEntry = z
  .object({
    id: z.int(),
    at: time,
    partner_id: z.string(),
    actor: z.object({ kind: z.enum(actorKinds), name: z.string().describe('An email address, or the name of a key.') }),
    action: z.enum(allAuditActions),
    target: z.string().describe("What was acted on: an endpoint's URL, or the name of a key."),
    fields: z
      .array(z.string())
      .describe('The names of the changed settings, or the role given, after the one that it replaces.'),
  })
  .meta({ id: 'AuditEntry' })

export type AuditEntry = z.infer<typeof auditEntry>

const actionsAndGroups = new Set(allAuditActions.flatMap((action) => [action, action.split('.')[0]]))

const filter = z.strictObject({
  q: text.trim().optional().describe("A part of the actor's name or of the target, in any letter case."),
  action: z
    .preprocess(
      cleanKeyword,
      z
        .string()
        .refine((name) => actionsAndGroups.has(name), 'must be an action, such as secret.viewed, or its first word'),
    )
    .optional()
    .describe('An action, such as `secret.viewed`, or its first word, such as `secret`.'),
  actor_kind: keyword(actorKinds).optional(),
  since: requestTime.optional().describe('Done at this time or later.'),
  until: requestTime.optional().describe('Done before this time.'),
})

export type AuditFilter = z.output<typeof filter>

const pageQuery = filter.extend({ cursor: integerText(0).optional(), limit: pageSize })
const fileQuery = filter.extend({
  ...exportFields,
  time_zone: timeZone.default('UTC').describe("An IANA name, for the file's times."),
})
const whose = { partner_id: receiverId.optional() }

const common = { method: 'get', status: 200 } as const
const forPartner = { ...common, access: 'partner', permission: 'audit.read', tag: 'Audit log' } as const
const forPlatform = { ...common, access: 'platform', permission: 'platform.manage', tag: 'Platform' } as const

export const listAuditLogOperation = defineOperation({
  ...forPartner,
  id: 'listAuditLog',
  path: '/audit-log',
  summary: 'See who did what, newest first',
  query: pageQuery,
  response: pageOf(auditEntry),
})

export const exportAuditLogOperation = defineOperation({
  ...forPartner,
  id: 'exportAuditLog',
  path: '/audit-log/export',
  summary: 'Download the audit log, as CSV or XLSX',
  query: fileQuery,
  fileTypes,
})

export const listWholeAuditLogOperation = defineOperation({
  ...forPlatform,
  id: 'listWholeAuditLog',
  path: '/platform/audit-log',
  summary: "Read every partner's audit log, newest first",
  query: pageQuery.extend(whose),
  response: pageOf(auditEntry),
})

export const exportWholeAuditLogOperation = defineOperation({
  ...forPlatform,
  id: 'exportWholeAuditLog',
  path: '/platform/audit-log/export',
  summary: "Download every partner's audit log, as CSV or XLSX",
  query: fileQuery.extend(whose),
  fileTypes,
})
