import type { EventTypeName, WebhookEvent } from '../events'
import type * as books from './books'
import { iteratePages, path, type Caller } from './create-caller'
import { followFeed } from './follow-feed'
import type * as api from './resources'

type Secret = { secret: string }

/** A call that waits is given up this long after its wait, so that a connection lost in silence is soon replaced. */
const WAIT_MARGIN_SECONDS = 20

/** A loop over small pages would spend its time on calls, and meet the rate limit. */
const inFullPages = <Query extends { limit?: number }>(query: Query) => ({ ...query, limit: query.limit ?? 1000 })

/** The partner API, for a partner's own key or for the platform acting as one. */
export function partnerCalls({ call, create, download }: Caller) {
  const endpoint = (id: string) => path`/endpoints/${id}`
  const delivery = (id: number) => path`/deliveries/${id}`
  const listEvents = (query: api.FeedQuery = {}, { signal }: api.StopOptions = {}) => {
    const timeoutMs = query.wait ? 1000 * (query.wait + WAIT_MARGIN_SECONDS) : undefined
    return call<api.FeedPage>('GET', '/events', { query, signal, timeoutMs })
  }
  const listLedger = (query?: books.LedgerQuery) => call<api.Page<books.LedgerEntry>>('GET', '/ledger', { query })

  return {
    /** The default endpoint: the oldest live one. */
    webhook: {
      get: () => call<api.Endpoint>('GET', '/webhook'),
      set: (body: api.EndpointSettings) => call<api.Endpoint & Secret>('PUT', '/webhook', { body }),
      delete: () => call<void>('DELETE', '/webhook'),
      test: (body: { message?: string } = {}, options?: api.RequestOptions) =>
        create<WebhookEvent<'webhook.test'>>('/webhook/test', body, options),
    },
    endpoints: {
      list: () => call<{ data: api.Endpoint[] }>('GET', '/endpoints'),
      create: (body: api.EndpointSettings & { sandbox?: boolean }, options?: api.RequestOptions) =>
        create<api.Endpoint & Secret>('/endpoints', body, options),
      get: (id: string) => call<api.Endpoint>('GET', endpoint(id)),
      update: (id: string, body: Partial<api.EndpointSettings> & { paused?: boolean }) =>
        call<api.Endpoint>('PATCH', endpoint(id), { body }),
      delete: (id: string) => call<void>('DELETE', endpoint(id)),
      secret: (id: string) => call<Secret>('GET', `${endpoint(id)}/secret`),
      rotateSecret: (id: string, body: { overlap_seconds?: number } = {}, options?: api.RequestOptions) =>
        create<Secret>(`${endpoint(id)}/rotate-secret`, body, options),
      /** How long the previous secret still works, from now. 0 ends it. */
      setOverlap: (id: string, body: { overlap_seconds: number }) =>
        call<api.Endpoint>('PUT', `${endpoint(id)}/overlap`, { body }),
      test: (id: string, body: { type?: EventTypeName; message?: string } = {}, options?: api.RequestOptions) =>
        create<WebhookEvent>(`${endpoint(id)}/test`, body, options),
      recover: (id: string, body: api.Recovery) => call<{ count: number }>('POST', `${endpoint(id)}/recover`, { body }),
      check: (id: string) => call<api.CheckReport>('POST', `${endpoint(id)}/checks`),
    },
    events: {
      list: listEvents,
      get: (id: number) => call<WebhookEvent>('GET', path`/events/${id}`),
      /** Every kept event above `after`, by rising id, fetched a page at a time. It ends when it has caught up. */
      async *iterate(query: api.FeedQuery = {}): AsyncGenerator<WebhookEvent, void> {
        let page = await listEvents(inFullPages(query))
        while (page.data.length > 0) {
          yield* page.data
          page = await listEvents({ ...inFullPages(query), after: page.next_after })
        }
      },
      /** The same, and then each new event as it comes. It outlasts the service's outages, and ends with the signal. */
      follow: (query: Omit<api.FeedQuery, 'wait'> = {}, options: api.StopOptions = {}) =>
        followFeed(listEvents, inFullPages(query), options),
    },
    deliveries: {
      list: (query?: api.DeliveryQuery) => call<api.Page<api.Delivery>>('GET', '/deliveries', { query }),
      get: (id: number) => call<api.Delivery & { attempts: api.Attempt[] }>('GET', delivery(id)),
      resend: async (id: number, options?: api.RequestOptions) =>
        void (await create(`${delivery(id)}/resend`, {}, options)),
      /** Cancels a pending delivery, which lets the next in its line go. */
      skip: (id: number, options?: api.RequestOptions) => create<api.Delivery>(`${delivery(id)}/skip`, {}, options),
    },
    sourceIps: {
      /** The addresses and CIDR ranges that webhooks come from. None if they are not fixed. */
      list: () => call<{ data: string[] }>('GET', '/source-ips'),
    },
    balance: {
      get: () => call<api.Balance>('GET', '/balance'),
    },
    ledger: {
      /** Newest first. */
      list: listLedger,
      iterate: (query: books.LedgerQuery = {}) => iteratePages(listLedger, inFullPages(query)),
    },
    statements: {
      /** `month` is written `2027-01`. */
      get: (month: string, query?: books.StatementQuery) =>
        call<books.Statement>('GET', path`/statements/${month}`, { query }),
      /** The bytes of a CSV or XLSX file, with the month's totals and entries. */
      export: (month: string, query?: books.ExportQuery) => download(path`/statements/${month}/export`, query),
    },
  }
}
