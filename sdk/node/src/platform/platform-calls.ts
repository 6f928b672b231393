import type * as books from '../api/books'
import type { Connection } from '../api/connection'
import { createCaller, iteratePages, path } from '../api/create-caller'
import { partnerCalls } from '../api/partner-calls'
import type { Balance, Page, PageQuery, RequestOptions } from '../api/resources'
import type * as api from './resources'

type StatementsQuery = books.StatementQuery & PageQuery

/** The platform's API, a request to a call. Nothing here is queued. A 429 is retried, and so is a call with `RequestOptions`. */
export function platformCalls(connection: Connection) {
  const { call, create, download } = createCaller(connection)
  const partner = (id: string) => path`/platform/partners/${id}`
  const eventType = (type: string) => path`/platform/event-types/${type}`
  const checks = '/platform/endpoint-checks'
  const listStatements = (month: string, query?: StatementsQuery) =>
    call<Page<api.PartnerStatement>>('GET', path`/platform/statements/${month}`, { query })

  function actFor(partnerId: string) {
    const headers = () => ({ ...connection.headers(), 'X-Whiteboard-Partner': partnerId })
    return partnerCalls(createCaller({ ...connection, headers }))
  }

  return {
    /** The partner API as this partner. The id `@platform` gives the platform's own endpoints, feed and log. */
    actFor,
    partners: {
      /** Creates or renames. */
      put: (id: string, body: { name: string; time_zone?: string | null }) =>
        call<api.Partner>('PUT', partner(id), { body }),
      get: (id: string) => call<api.PartnerHealth>('GET', `${partner(id)}/health`),
      list: (query?: PageQuery & { q?: string }) =>
        call<Page<api.PartnerHealth>>('GET', '/platform/partners', { query }),
      /** Erases everything of the partner's, its ledger included. */
      erase: (id: string) => call<void>('DELETE', partner(id)),
      createApiKey: (
        id: string,
        body: { name?: string; role?: api.KeyRole; expires_at?: string } = {},
        options?: RequestOptions,
      ) => create<api.Key & { key: string; role: api.KeyRole }>(`${partner(id)}/api-keys`, body, options),
      /** `name` is what the partner's audit log calls the visitor. */
      createPortalLink: (id: string, body: { role?: api.KeyRole; name?: string } = {}, options?: RequestOptions) =>
        create<api.Link>(`${partner(id)}/portal-links`, body, options),
      invite: (
        id: string,
        body: { email: string; role?: api.Role; language?: 'en' | 'ru' },
        options?: RequestOptions,
      ) =>
        create<api.Link & { role: api.Role; mailed: boolean; mail_queued: boolean }>(
          `${partner(id)}/invitations`,
          body,
          options,
        ),
      /** Takes up to 1,000 partners over from another system. */
      import: (body: api.ImportRequest) => call<api.ImportAnswer>('POST', '/platform/import', { body }),
    },
    balance: {
      get: (id: string) => call<Balance>('GET', `${partner(id)}/balance`),
      set: (id: string, body: { seconds: number; reason?: string }) =>
        call<Balance>('PUT', `${partner(id)}/balance`, { body }),
      topUp: (id: string, body: api.TopUp) => call<Balance>('POST', `${partner(id)}/balance/top-ups`, { body }),
      adjust: (id: string, body: api.Adjustment) =>
        call<Balance>('POST', `${partner(id)}/balance/adjustments`, { body }),
    },
    /** Every partner's statement for a month, written `2027-01`. All are in one time zone, by default UTC. */
    statements: {
      list: listStatements,
      iterate: (month: string, query: StatementsQuery = {}) =>
        iteratePages((page: StatementsQuery) => listStatements(month, page), query),
      export: (month: string, query?: books.ExportQuery) => download(path`/platform/statements/${month}/export`, query),
    },
    /** For reports with times of your own, as in a replay. For live lessons, use `lesson()`. */
    presence: {
      report: ({ partner_id, lesson_id, ...body }: api.PresenceReport) =>
        call<api.ReportOutcome>('PUT', path`/platform/partners/${partner_id}/lessons/${lesson_id}/presence`, { body }),
      reportBatch: (reports: api.PresenceReport[]) =>
        call<api.ReportResults>('POST', '/platform/presence', { body: { reports } }),
    },
    /** For a platform with an outbox and retries of its own. Otherwise use `publish()`. */
    events: {
      create: <Type extends string>(body: api.Publication<Type>) =>
        call<api.Published<Type>>('POST', '/platform/events', { body }),
      /** All or none. */
      createBatch: <Type extends string>(events: api.Publication<Type>[]) =>
        call<{ events: api.Published<Type>[] }>('POST', '/platform/events/batch', { body: { events } }),
    },
    eventTypes: {
      list: () => call<{ data: api.AddedEventType[] }>('GET', '/platform/event-types'),
      put: (type: string, body: api.EventTypeDefinition) => call<api.AddedEventType>('PUT', eventType(type), { body }),
      delete: (type: string) => call<void>('DELETE', eventType(type)),
    },
    keys: {
      list: () => call<{ data: (api.Key & { created_by: api.AuditEntry['actor'] | null })[] }>('GET', '/platform/keys'),
      create: (body: { name: string; expires_at?: string }, options?: RequestOptions) =>
        create<api.Key & { key: string }>('/platform/keys', body, options),
      revoke: (id: string) => call<void>('DELETE', path`/platform/keys/${id}`),
    },
    /** Whether every endpoint accepts our signature, as after an import. The checks run in the background. */
    endpointChecks: {
      start: (body: { skip_accepting?: boolean } = {}) => call<api.CheckCounts>('POST', checks, { body }),
      stop: () => call<void>('DELETE', checks),
      list: (query?: PageQuery & { verdict?: api.CheckVerdict }) =>
        call<Page<api.CheckedEndpoint>>('GET', checks, { query }),
      count: () => call<api.CheckCounts>('GET', `${checks}/counts`),
    },
    auditLog: {
      list: (query?: api.AuditFilter & PageQuery) =>
        call<Page<api.AuditEntry>>('GET', '/platform/audit-log', { query }),
      export: (query?: api.AuditFilter & books.ExportQuery) => download('/platform/audit-log/export', query),
    },
    overview: () => call<api.Overview>('GET', '/platform/overview'),
    system: () => call<api.System>('GET', '/platform/system'),
  }
}
