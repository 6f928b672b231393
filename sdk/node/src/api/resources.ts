import type { Diagnosis } from '../diagnosis/diagnose'
import type { Stage, Timings } from '../diagnosis/stages'
import type { EventTypeName, WebhookEvent } from '../events'

export type { Diagnosis, Stage, Timings }

export type PageQuery = { cursor?: string | null; limit?: number }

export interface Page<Item> {
  data: Item[]
  /** `null` on the last page. */
  next_cursor: string | null
}

export interface Missed {
  /** Counted up to 10,000 for an endpoint. */
  count: number
  since: string
  /** From then on, the first of them may be erased. */
  first_erased_at: string
  last_event_id: number
}

export interface Recovery {
  since: string | Date
  /** Leaves out events with a higher id. */
  last_event_id?: number
  /** Only events whose attempts ran out, as `health.missed` counts them. */
  only_missed?: boolean
}

export interface Endpoint {
  id: string
  url: string
  /** `null` for the six first types, and `['*']` for added ones too. */
  event_types: EventTypeName[] | null
  description: string
  /** With their values masked. */
  headers: Record<string, string>
  max_in_flight: number
  max_per_second: number | null
  ordered: boolean
  paused: boolean
  sandbox: boolean
  secret_version: number
  /** Set while a rotated secret still overlaps. */
  previous_secret_expires_at: string | null
  /** In an overlap: the last delivery passed only with the old secret last. */
  uses_old_secret: boolean
  health: {
    status: 'idle' | 'healthy' | 'failing' | 'paused'
    failing_since: string | null
    pending: number
    /** Real events whose attempts ran out. They arrive only if you recover them. */
    missed: Missed | null
    /** Set while a 429, or a 503 with `Retry-After`, holds back all but tests. */
    held_until: string | null
    /** Set while such answers slow the endpoint down to this rate. */
    pace_per_second: number | null
    /** While they do, the rate that it was seen to take: a value for `max_per_second`. */
    seen_per_second: number | null
  }
}

export interface EndpointSettings {
  url: string
  event_types?: EventTypeName[] | null
  description?: string
  headers?: Record<string, string>
  max_in_flight?: number
  /** From 0.1 to 100, evenly spaced. `null` for no limit. */
  max_per_second?: number | null
  /** Sends each lesson's events one at a time, by rising id. */
  ordered?: boolean
}

export interface Delivery {
  id: number
  event_id: number
  endpoint_id: string
  type: EventTypeName
  status: 'pending' | 'delivered' | 'undelivered' | 'cancelled'
  /** Stays true through a resend that fails. */
  ever_delivered: boolean
  attempt_count: number
  next_attempt_at: string | null
  /** On an `ordered` endpoint, the pending event just ahead of this one. */
  waiting_for: number | null
  /** The first of those that are ahead. Skip it to let the next one go. */
  blocked_by: { delivery_id: number; event_id: number } | null
}

export interface Attempt {
  number: number
  started_at: string
  duration_ms: number
  ip: string | null
  status_code: number | null
  response_body: string | null
  error: 'http_status' | 'redirect' | 'timeout' | 'dns' | 'blocked_address' | 'connection' | 'tls' | null
  /** Where it failed. */
  stage: Stage | null
  /** Of its last request. `null` for a delivery on a kept-alive connection. */
  timings: Timings | null
  response_headers: Record<string, string> | null
  /** Why the request went again within this attempt, once for each time. */
  repeated_for: ('closed_connection' | 'other_secret')[]
  diagnosis: Diagnosis | null
}

export type DeliveryQuery = PageQuery & {
  event_id?: number
  endpoint_id?: string
  status?: Delivery['status']
  status_code?: number
  type?: EventTypeName
  /** An event's id, `lesson_id` or `external_id`, whole unless `match` says otherwise. */
  q?: string
  /** With `part`, `q` is a part of a `lesson_id` or `external_id` in any letter case, or the link of a delivery. `auto` is `whole` if an event has that id, and else `part`. */
  match?: 'whole' | 'part' | 'auto'
  since?: string | Date
  until?: string | Date
}

/** For a call that makes something. It is repeated after a lost answer, and is still done once. */
export interface RequestOptions {
  /** Random by default. Give your own if your program may repeat the call itself, as after a restart. */
  idempotencyKey?: string
}

export interface StopOptions {
  signal?: AbortSignal
}

export type FeedQuery = {
  after?: number
  /** Added types come only if this names one, or is `*`. */
  type?: EventTypeName
  limit?: number
  /** If there is no event yet, waits up to so many seconds for one: 30 at most. */
  wait?: number
}

export interface FeedPage {
  data: WebhookEvent[]
  next_after: number
}

export interface CheckReport {
  passed: boolean
  results: { name: string; passed: boolean; code: string; detail: string; diagnosis?: Diagnosis }[]
}

/** The first two are `null` for a partner whose minutes are not metered. */
export interface Balance {
  balance_seconds: number | null
  balance_minutes: number | null
  /** What sessions still open have taken from the balance. The ledger books it when they end. */
  open_session_seconds: number
}
