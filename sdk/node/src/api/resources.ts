import type { EventType, WebhookEvent } from '../events'

export interface Endpoint {
  id: string
  url: string
  /** `null` for every type. */
  event_types: EventType[] | null
  description: string
  /** With their values masked. */
  headers: Record<string, string>
  max_in_flight: number
  paused: boolean
  sandbox: boolean
  health: { status: 'idle' | 'healthy' | 'failing' | 'paused'; failing_since: string | null; pending: number }
}

export interface EndpointSettings {
  url: string
  event_types?: EventType[] | null
  description?: string
  headers?: Record<string, string>
  max_in_flight?: number
}

export interface Delivery {
  id: number
  event_id: number
  endpoint_id: string
  type: EventType
  status: 'pending' | 'delivered' | 'undelivered' | 'cancelled'
  attempt_count: number
  next_attempt_at: string | null
}

export interface Attempt {
  number: number
  started_at: string
  duration_ms: number
  ip: string | null
  status_code: number | null
  response_body: string | null
  error: 'http_status' | 'redirect' | 'timeout' | 'dns' | 'blocked_address' | 'connection' | 'tls' | null
}

export type DeliveryQuery = {
  event_id?: number
  endpoint_id?: string
  status?: Delivery['status']
  status_code?: number
  type?: EventType
  /** An event's id, `lesson_id` or `external_id`. */
  q?: string
  since?: string
  until?: string
  cursor?: string
  limit?: number
}

export type FeedQuery = { after?: number; type?: EventType; limit?: number }

export interface FeedPage {
  data: WebhookEvent[]
  next_after: number
}

export interface CheckReport {
  passed: boolean
  results: { name: string; passed: boolean; code: string; detail: string }[]
}

/** Both are `null` for a partner whose minutes are not metered. */
export interface Balance {
  balance_seconds: number | null
  balance_minutes: number | null
}
