import { z } from 'zod'
import { integerText, pageOf, pageSize, receiverId, time } from '../fields'
import { defineOperation } from '../operation'

export const actorKinds = ['api_key', 'member', 'link', 'operator', 'platform'] as const

export const auditActions = [
  'partner.imported',
  'endpoint.created',
  'endpoint.updated',
  'endpoint.paused',
  'endpoint.resumed',
  'endpoint.deleted',
  'endpoint.recovered',
  'secret.viewed',
  'secret.rotated',
  'api_key.created',
  'api_key.revoked',
  'balance.imported',
  'balance.set',
  'balance.topped_up',
  'balance.adjusted',
  'teammate.invited',
  'teammate.joined',
  'teammate.removed',
  'invitation.cancelled',
  'password.changed',
  'password.link_made',
  'password.reset',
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
] as const

const auditEntry = z
  .object({
    id: z.int(),
    at: time,
    partner_id: z.string(),
    actor: z.object({ kind: z.enum(actorKinds), name: z.string().describe('An email address, or the name of a key.') }),
    action: z.enum([...auditActions, ...platformAuditActions]),
    target: z.string().describe("What was acted on: an endpoint's URL, or the name of a key."),
    fields: z.array(z.string()).describe('The names of the changed settings.'),
  })
  .meta({ id: 'AuditEntry' })

export type AuditEntry = z.infer<typeof auditEntry>

const query = z.strictObject({ cursor: integerText(0).optional(), limit: pageSize })
const common = { method: 'get', status: 200, response: pageOf(auditEntry) } as const

export const listAuditLogOperation = defineOperation({
  ...common,
  id: 'listAuditLog',
  permission: 'audit.read',
  path: '/audit-log',
  access: 'partner',
  tag: 'Audit log',
  summary: 'See who did what, newest first',
  query,
})

export const listWholeAuditLogOperation = defineOperation({
  ...common,
  id: 'listWholeAuditLog',
  permission: 'platform.manage',
  path: '/platform/audit-log',
  access: 'platform',
  tag: 'Platform',
  summary: "Read every partner's audit log, newest first",
  query: query.extend({ partner_id: receiverId.optional() }),
})
