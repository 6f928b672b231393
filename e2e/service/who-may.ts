// Written by hand from what each role is promised, and never from lib/contract/permissions.ts, which it checks.

const owner = ['owner', 'admin', 'platform']
const developer = [...owner, 'developer']
const viewer = [...developer, 'viewer', 'support']
const accountant = [...viewer, 'accountant']

const table: [roles: string[], routes: string][] = [
  [
    accountant,
    `GET /balance, GET /billing, GET /ledger,
     GET /statements/{month}, GET /statements/{month}/days, GET /statements/{month}/export`,
  ],
  [
    viewer,
    `GET /webhook, GET /endpoints, GET /endpoints/{id}, GET /endpoints/{id}/recover,
     GET /deliveries, GET /deliveries/{id}, GET /stats, GET /events, GET /events/{id}, GET /event-types,
     GET /lesson-sessions, GET /lesson-sessions/{id}`,
  ],
  [[...developer, 'support'], 'POST /deliveries/{id}/resend'],
  [developer, 'POST /deliveries/{id}/skip'],
  [
    developer,
    `PUT /webhook, DELETE /webhook, POST /webhook/test, POST /endpoints, PATCH /endpoints/{id}, DELETE /endpoints/{id},
     GET /endpoints/{id}/secret, POST /endpoints/{id}/rotate-secret, PUT /endpoints/{id}/overlap,
     POST /endpoints/{id}/test, POST /endpoints/{id}/recover, POST /endpoints/{id}/checks,
     GET /api-keys, POST /api-keys, DELETE /api-keys/{id},
     GET /alert-settings, PUT /alert-settings, GET /audit-log, GET /audit-log/export, GET /teammates`,
  ],
  [owner, 'POST /invitations, PATCH /teammates/{id}, DELETE /teammates/{id}, PUT /billing/time-zone'],

  [
    ['support', 'admin', 'platform'],
    `GET /platform/system, GET /platform/overview, GET /platform/partners, GET /platform/partners/{id}/health,
     GET /platform/partners/{id}/balance, GET /platform/partners/{id}/ledger, GET /platform/partners/{id}/teammates,
     GET /platform/statements/{month}, GET /platform/statements/{month}/export,
     GET /platform/endpoint-checks, GET /platform/endpoint-checks/counts, GET /platform/event-types,
     POST /platform/partners/{id}/teammates/{teammate_id}/reset-mails`,
  ],
  [
    ['admin', 'platform'],
    `POST /platform/partners, PUT /platform/partners/{id}, PATCH /platform/partners/{id}, DELETE /platform/partners/{id},
     POST /platform/partners/{id}/api-keys, POST /platform/partners/{id}/portal-links,
     POST /platform/partners/{id}/invitations,
     PATCH /platform/partners/{id}/teammates/{teammate_id}, DELETE /platform/partners/{id}/teammates/{teammate_id},
     PUT /platform/partners/{id}/balance,
     POST /platform/partners/{id}/balance/top-ups, POST /platform/partners/{id}/balance/adjustments,
     POST /platform/events, POST /platform/events/batch,
     PUT /platform/partners/{id}/lessons/{lesson_id}/presence, POST /platform/presence, POST /platform/import,
     GET /platform/keys, POST /platform/keys, DELETE /platform/keys/{id},
     PUT /platform/event-types/{type}, DELETE /platform/event-types/{type},
     POST /platform/endpoint-checks, DELETE /platform/endpoint-checks,
     GET /platform/audit-log, GET /platform/audit-log/export`,
  ],
  [
    ['admin'],
    `POST /platform/partners/{id}/teammates/{teammate_id}/reset-links,
     GET /platform/operators, POST /platform/operators/invitations,
     PATCH /platform/operators/{id}, DELETE /platform/operators/{id}, POST /platform/operators/{id}/reset-links,
     POST /platform/accounts/{account_id}/clear-second-factor, DELETE /platform/accounts/{account_id}/sign-ins,
     GET /platform/sign-in-policy, PUT /platform/sign-in-policy`,
  ],

  [['account', 'visitor'], 'GET /account'],
  [
    ['account'],
    `PUT /account/password, PUT /account/language, PUT /account/partner,
     POST /account/invitations, DELETE /account/partners/{id}, GET /account/sign-ins, POST /account/sign-ins/end,
     GET /account/second-factor, POST /account/second-factor, POST /account/second-factor/confirm,
     POST /account/second-factor/remove, POST /account/second-factor/recovery-codes`,
  ],
  [['anyone'], 'GET /openapi.json, GET /source-ips, POST /links/inspect, POST /password-resets'],
]

/** The roles that may call each route. */
export const whoMay = new Map(
  table.flatMap(([roles, routes]) => routes.split(/,\s+/).map((route) => [route, roles] as const)),
)

/** The same for pages. */
export const whoOpens: Record<string, string[]> = {
  '/': viewer,
  '/endpoints': viewer,
  '/endpoints/[id]': viewer,
  '/deliveries': viewer,
  '/deliveries/[id]': viewer,
  '/lessons': viewer,
  '/lessons/[id]': viewer,
  '/events': viewer,
  '/reference': viewer,
  '/billing': accountant,
  '/account': accountant,
  '/settings': developer,
  '/audit': developer,
  '/admin': ['support', 'admin'],
  '/admin/partners/[id]': ['support', 'admin'],
  '/admin/statements': ['support', 'admin'],
  '/admin/checks': ['support', 'admin'],
  '/admin/platform': ['support', 'admin'],
  '/admin/system': ['support', 'admin'],
  '/admin/account': ['support', 'admin'],
  '/admin/audit': ['admin'],
  '/admin/operators': ['admin'],
}
