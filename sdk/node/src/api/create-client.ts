import type { EventType, WebhookEvent } from '../events'
import { createCaller } from './create-caller'
import type * as api from './resources'

export interface ClientOptions {
  /** The service's address. Defaults to `WB_API_URL`. */
  baseUrl?: string
  /** A partner's key, `wbk_...`. Defaults to `WB_API_KEY`. */
  apiKey?: string
}

export type WhiteboardClient = ReturnType<typeof createClient>

type Secret = { secret: string }

/** The partner API. A call that the service refuses throws `WhiteboardApiError`. */
export function createClient(options: ClientOptions = {}) {
  const baseUrl = (options.baseUrl ?? process.env.WB_API_URL ?? '').trim()
  const apiKey = (options.apiKey ?? process.env.WB_API_KEY ?? '').trim()
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new TypeError("Set WB_API_URL to the service's address, starting with https:// or http://.")
  }
  if (!/^[!-~]+$/.test(apiKey)) throw new TypeError('Set WB_API_KEY to an API key (wbk_...) from the portal.')

  const call = createCaller(baseUrl, apiKey)
  const endpoint = (id: string) => `/endpoints/${encodeURIComponent(id)}`
  const delivery = (id: number) => `/deliveries/${encodeURIComponent(id)}`
  const listEvents = (query?: api.FeedQuery) => call<api.FeedPage>('GET', '/events', { query })

  return {
    /** The default endpoint: the oldest live one. */
    webhook: {
      get: () => call<api.Endpoint>('GET', '/webhook'),
      set: (body: Pick<api.EndpointSettings, 'url' | 'event_types'>) =>
        call<api.Endpoint & Secret>('PUT', '/webhook', { body }),
      delete: () => call<void>('DELETE', '/webhook'),
      test: (body: { message?: string } = {}) => call<WebhookEvent<'webhook.test'>>('POST', '/webhook/test', { body }),
    },
    endpoints: {
      list: () => call<{ data: api.Endpoint[] }>('GET', '/endpoints'),
      create: (body: api.EndpointSettings & { sandbox?: boolean }) =>
        call<api.Endpoint & Secret>('POST', '/endpoints', { body }),
      get: (id: string) => call<api.Endpoint>('GET', endpoint(id)),
      update: (id: string, body: Partial<api.EndpointSettings> & { paused?: boolean }) =>
        call<api.Endpoint>('PATCH', endpoint(id), { body }),
      delete: (id: string) => call<void>('DELETE', endpoint(id)),
      secret: (id: string) => call<Secret>('GET', `${endpoint(id)}/secret`),
      rotateSecret: (id: string, body: { overlap_seconds?: number } = {}) =>
        call<Secret>('POST', `${endpoint(id)}/rotate-secret`, { body }),
      test: (id: string, body: { type?: EventType; message?: string } = {}) =>
        call<WebhookEvent>('POST', `${endpoint(id)}/test`, { body }),
      recover: (id: string, body: { since: string | Date }) =>
        call<{ count: number }>('POST', `${endpoint(id)}/recover`, { body }),
      check: (id: string) => call<api.CheckReport>('POST', `${endpoint(id)}/checks`),
    },
    events: {
      list: listEvents,
      get: (id: number) => call<WebhookEvent>('GET', `/events/${id}`),
      /** Every kept event above `after`, by rising id, fetched a page at a time. It ends when it has caught up. */
      async *iterate(query: api.FeedQuery = {}): AsyncGenerator<WebhookEvent, void> {
        let page = await listEvents(query)
        while (page.data.length > 0) {
          yield* page.data
          page = await listEvents({ ...query, after: page.next_after })
        }
      },
    },
    deliveries: {
      list: (query?: api.DeliveryQuery) =>
        call<{ data: api.Delivery[]; next_cursor: string | null }>('GET', '/deliveries', { query }),
      get: (id: number) => call<api.Delivery & { attempts: api.Attempt[] }>('GET', delivery(id)),
      resend: async (id: number) => void (await call('POST', `${delivery(id)}/resend`)),
    },
    balance: {
      get: () => call<api.Balance>('GET', '/balance'),
    },
  }
}
