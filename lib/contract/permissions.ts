export const partnerRoles = ['owner', 'developer', 'viewer', 'accountant'] as const
/** What an API key or a portal link can be. */
export const keyRoles = ['developer', 'viewer', 'accountant'] as const
export const operatorRoles = ['admin', 'support'] as const

export type PartnerRole = (typeof partnerRoles)[number]
export type KeyRole = (typeof keyRoles)[number]
export type OperatorRole = (typeof operatorRoles)[number]

/**
 * What a caller is for one request. `platform` is a platform key. On a person's own routes there is only `account`,
 * or `visitor` for someone who came by a portal link.
 */
export type Role = PartnerRole | OperatorRole | 'platform' | 'account' | 'visitor' | 'anyone'

const owners = ['owner', 'admin', 'platform'] as const
const developers = ['owner', 'developer', 'admin', 'platform'] as const
const viewers = ['owner', 'developer', 'viewer', 'admin', 'support', 'platform'] as const

/** Who holds each permission, by the kind of route that can ask for it. */
const holders = {
  partner: {
    'billing.read': ['owner', 'developer', 'viewer', 'accountant', 'admin', 'support', 'platform'],
    'webhooks.read': viewers,
    /** Lessons, and whatever else names a person. */
    'lessons.read': viewers,
    'deliveries.resend': ['owner', 'developer', 'admin', 'support', 'platform'],
    'webhooks.manage': developers,
    'secrets.read': developers,
    'keys.manage': developers,
    'alerts.manage': developers,
    'audit.read': developers,
    'team.read': developers,
    'team.manage': owners,
    'settings.manage': owners,
  },
  platform: {
    'platform.read': ['admin', 'support', 'platform'],
    'resets.mail': ['admin', 'support', 'platform'],
    'platform.manage': ['admin', 'platform'],
    /** Operators, and whatever lets someone into another's account. */
    'accounts.manage': ['admin'],
  },
  person: {
    'sign_in.read': ['account', 'visitor'],
    'account.manage': ['account'],
  },
  public: { none: ['anyone'] },
} as const satisfies Record<string, Record<string, readonly Role[]>>

export type PermissionOf<Kind extends keyof typeof holders> = Kind extends unknown
  ? keyof (typeof holders)[Kind]
  : never
export type Permission = PermissionOf<keyof typeof holders>

const allHolders: Record<Permission, readonly Role[]> = {
  ...holders.partner,
  ...holders.platform,
  ...holders.person,
  ...holders.public,
}

export const rolesWith = (permission: Permission) => allHolders[permission]

export const may = (role: Role | null, permission: Permission) => role !== null && allHolders[permission].includes(role)
