import type { Fault, Problem } from '../api/api-error'
import type { Actor, Statement } from '../api/books'
import type { CheckReport } from '../api/resources'
import type { EventTypeName, KnownEventData, KnownEventType, WebhookEvent } from '../events'

export type LessonMode = 'full' | 'board'

export interface Person {
  id: string
  role: string
  name: string
}

/** Everyone who is in a lesson at `at`, which is now by default. A retry carries its first `at`. */
export interface PresenceReport {
  partner_id: string
  lesson_id: string
  external_id: string | null
  mode: LessonMode
  people: Person[]
  at?: string | Date
}

export interface ReportOutcome {
  /** False if a newer report came first. */
  applied: boolean
  /** `null` for a partner who is not metered. */
  balance_seconds: number | null
}

export interface ReportResults {
  results: (ReportOutcome | { error: Problem })[]
  lesson_idle_seconds: number
}

type DataOf<Type> = Type extends KnownEventType ? KnownEventData[Type] : object

export interface Publication<Type extends string = EventTypeName> {
  partner_id: string
  type: Type
  data: DataOf<Type>
  created_at?: string | Date
  /** A repeat with the same key gives the first event. */
  idempotency_key?: string
}

export type Published<Type extends string = EventTypeName> = Type extends KnownEventType
  ? WebhookEvent<Type>
  : { id: number; type: Type; created_at: string; data: Record<string, unknown> }

export interface Partner {
  id: string
  name: string
  time_zone: string | null
  created_at: string
}

export interface PartnerHealth {
  id: string
  name: string
  created_at: string
  status: 'failing' | 'healthy' | 'paused' | 'idle' | 'no_endpoints'
  endpoints: number
  failing_since: string | null
  last_delivered_at: string | null
  pending: number
  /** Events whose attempts ran out, summed over the endpoints. */
  missed: { count: number; since: string; first_erased_at: string } | null
}

export interface Overview {
  partners: number
  failing_partners: number
  pending: number
  /** How long the oldest delivery to a working endpoint has been due. */
  delay_seconds: number
}

/** What an API key or a portal link may do. By default `developer`. */
export type KeyRole = 'developer' | 'viewer' | 'accountant'
export type Role = 'owner' | KeyRole

/** The state of the service itself. */
export interface System {
  instances: {
    id: string
    host: string
    version: string
    node_version: string
    engine: 'embedded' | 'inngest'
    /** Why the instance does Inngest's work by itself, while it does. */
    fallback: 'unreachable' | 'refused' | 'silent' | null
    started_at: string
    seen_at: string
    lost: boolean
  }[]
  backlog: { pending: number; oldest_due_seconds: number; failing_endpoints: number }
  jobs: {
    name: string
    every_seconds: number
    running_since: string | null
    last_run: { ended_at: string; duration_ms: number; failed: boolean; host: string } | null
  }[]
  outages: { started_at: string; ended_at: string }[]
  database: { embedded: boolean; version: string; bytes: number }
  backups: {
    daily: boolean
    last: { taken_at: string; file: string; bytes: number } | null
    failure: { at: string; message: string } | null
  }
}

export interface Key {
  id: string
  name: string
  ends_with: string
  created_at: string
  expires_at: string | null
  /** To the minute. */
  last_used_at: string | null
}

export interface Link {
  url: string
  expires_at: string
}

export interface TopUp {
  seconds: number
  /** Make it from the payment, such as its invoice's number. A repeat adds nothing. */
  idempotency_key: string
  reason?: string
}

export interface Adjustment {
  /** Signed. */
  seconds: number
  reason: string
  idempotency_key: string
  /** The session that it refunds. */
  session_id?: string
}

export interface PartnerStatement extends Statement {
  partner_id: string
}

export interface ImportedPartner {
  id: string
  name: string
  time_zone?: string | null
  balance_seconds?: number | null
  api_keys?: { key: string; name?: string }[]
  endpoints?: {
    url: string
    secret: string
    event_types?: EventTypeName[] | null
    paused?: boolean
    max_per_second?: number | null
    ordered?: boolean
  }[]
}

export interface ImportRequest {
  dry_run?: boolean
  /** The old system's last event id. */
  last_event_id?: number
  /** Also resumes each of these endpoints that is not given as `paused`. */
  resume?: boolean
  partners: ImportedPartner[]
}

export interface ImportAnswer {
  results: { id: string | null; outcome: 'created' | 'updated' | 'unchanged' | 'refused'; problems: Fault[] }[]
  last_event_id: number
}

export type CheckVerdict = 'refuses' | 'unclear' | 'accepts_anything' | 'accepts' | 'waiting'

export type CheckCounts = Record<CheckVerdict, number>

export interface CheckedEndpoint {
  endpoint_id: string
  partner_id: string
  partner_name: string
  url: string
  paused: boolean
  verdict: CheckVerdict
  checked_at: string | null
  failures: CheckReport['results']
}

export interface EventTypeDefinition {
  description: { en: string; ru?: string }
  /** A JSON Schema of `data`. */
  schema: Record<string, unknown>
  example: Record<string, unknown>
}

export interface AddedEventType extends EventTypeDefinition {
  type: string
  updated_at: string
}

export type AuditFilter = {
  partner_id?: string
  /** A part of the actor's name or of the target. */
  q?: string
  /** Such as `secret.viewed`, or its first word. */
  action?: string
  actor_kind?: Actor['kind']
  since?: string
  until?: string
}

export interface AuditEntry {
  id: number
  at: string
  partner_id: string
  actor: Actor
  action: string
  target: string
  fields: string[]
}
