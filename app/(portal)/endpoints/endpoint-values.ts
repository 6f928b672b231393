import type { Endpoint, NewEndpoint } from '@/lib/contract/endpoints'
import { EVERY_TYPE } from '@/lib/contract/event-types'
import { limits } from '@/lib/contract/limits'
import { readableUrl } from '@/lib/portal/ui/readable-url'

/** An endpoint's settings as its form holds them. */
export type EndpointValues = {
  url: string
  description: string
  receives: 'standard' | 'every' | 'chosen' | 'samples'
  eventTypes: string[]
  headers: { name: string; value: string }[]
  maxInFlight: string
}

export function receivesOf(filter: Endpoint['event_types']) {
  if (!filter) return 'standard'
  return filter.includes(EVERY_TYPE) ? 'every' : 'chosen'
}

export function valuesOf(endpoint?: Endpoint): EndpointValues {
  const filtered = receivesOf(endpoint?.event_types ?? null)
  return {
    url: readableUrl(endpoint?.url ?? ''),
    description: endpoint?.description ?? '',
    receives: endpoint?.sandbox ? 'samples' : filtered,
    eventTypes: endpoint?.event_types?.filter((type) => type !== EVERY_TYPE) ?? [],
    headers: Object.entries(endpoint?.headers ?? {}).map(([name, value]) => ({ name, value })),
    maxInFlight: String(endpoint?.max_in_flight ?? limits.defaultMaxInFlight),
  }
}

export function settingsOf(values: EndpointValues, endpoint?: Endpoint): NewEndpoint {
  const headers = values.headers.map(({ name, value }) => [name.trim(), value.trim()])
  return {
    // Encoding the readable form again might change the case of its escapes.
    url: endpoint && values.url === readableUrl(endpoint.url) ? endpoint.url : values.url,
    description: values.description,
    event_types: { standard: null, every: [EVERY_TYPE], chosen: values.eventTypes, samples: null }[values.receives],
    headers: Object.fromEntries(headers.filter(([name, value]) => name || value)),
    max_in_flight: Number(values.maxInFlight),
    sandbox: endpoint ? undefined : values.receives === 'samples',
  }
}
