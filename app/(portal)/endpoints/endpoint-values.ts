import type { Endpoint, EndpointChanges, NewEndpoint } from '@/lib/contract/endpoints'
import { EVERY_TYPE } from '@/lib/contract/event-types'
import { limits, MASK } from '@/lib/contract/limits'
import { type UrlValues, urlToSend, urlValuesOf } from './url-values'

/** `savedAs` is the name that has a stored value, which an empty `value` keeps. */
export type HeaderRow = { name: string; value: string; savedAs?: string }

/** An endpoint's settings as its form holds them. */
export type EndpointValues = UrlValues & {
  /** The reader knows that another endpoint has this URL. */
  wantsTwin: boolean
  description: string
  receives: 'standard' | 'every' | 'chosen' | 'samples'
  eventTypes: string[]
  headers: HeaderRow[]
  maxInFlight: string
  maxPerSecond: string
  ordered: boolean
}

/** Null for no limit. A decimal comma is how Russian writes 0.5. */
export const rateOf = (typed: string) => (typed.trim() ? Number(typed.replace(',', '.')) : null)

export function receivesOf(filter: Endpoint['event_types']) {
  if (!filter) return 'standard'
  return filter.includes(EVERY_TYPE) ? 'every' : 'chosen'
}

export function valuesOf(endpoint?: Endpoint): EndpointValues {
  const filtered = receivesOf(endpoint?.event_types ?? null)
  return {
    ...urlValuesOf(endpoint?.url),
    wantsTwin: false,
    description: endpoint?.description ?? '',
    receives: endpoint?.sandbox ? 'samples' : filtered,
    eventTypes: endpoint?.event_types?.filter((type) => type !== EVERY_TYPE) ?? [],
    headers: Object.keys(endpoint?.headers ?? {}).map((name) => ({ name, value: '', savedAs: name })),
    maxInFlight: String(endpoint?.max_in_flight ?? limits.defaultMaxInFlight),
    maxPerSecond: String(endpoint?.max_per_second ?? ''),
    ordered: endpoint?.ordered ?? false,
  }
}

function settingsOf(values: EndpointValues, endpoint?: Endpoint) {
  const headers = values.headers
    .filter(({ name, value }) => name.trim() || value.trim())
    .map(({ name, value, savedAs }) => [name.trim(), value.trim() || (savedAs ? MASK : '')])
  return {
    url: urlToSend(values, endpoint?.url),
    description: values.description,
    event_types: { standard: null, every: [EVERY_TYPE], chosen: values.eventTypes, samples: null }[values.receives],
    headers: Object.fromEntries(headers) as Record<string, string>,
    max_in_flight: Number(values.maxInFlight),
    max_per_second: rateOf(values.maxPerSecond),
    ordered: values.ordered,
  }
}

export const newSettings = (values: EndpointValues): NewEndpoint => ({
  ...settingsOf(values),
  sandbox: values.receives === 'samples',
})

export function changedSettings(values: EndpointValues, changes: Partial<EndpointValues>, endpoint: Endpoint) {
  const { url, description, event_types, headers, max_in_flight, max_per_second, ordered } = settingsOf(
    values,
    endpoint,
  )
  const changed = (...names: (keyof EndpointValues)[]) => names.some((name) => name in changes)
  return {
    ...(changed('url', 'keepsBasic') && { url }),
    ...(changed('description') && { description }),
    ...(changed('receives', 'eventTypes') && { event_types }),
    ...(changed('headers') && { headers }),
    ...(changed('maxInFlight') && { max_in_flight }),
    ...(changed('maxPerSecond') && { max_per_second }),
    ...(changed('ordered') && { ordered }),
  } satisfies EndpointChanges
}
