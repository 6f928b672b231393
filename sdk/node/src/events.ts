/** The `data` of each event type. Times are UTC, spelled like `2027-01-01T09:00:00+00:00`. */
export interface EventData {
  'lesson.started': {
    lesson_id: string
    external_id: string | null
    started_at: string
    ended_at: null
    minutes: 0
  }
  'lesson.ended': {
    lesson_id: string
    external_id: string | null
    started_at: string
    ended_at: string
    /** Of this session alone. One lesson may have several: bill once per `lesson_id` and `started_at`. */
    minutes: number
    /** `full` is with video, `board` without. */
    mode: 'full' | 'board'
  }
  'participant.joined': { lesson_id: string; external_id: string | null; role: string; name: string }
  'balance.low': { balance_seconds: number; balance_minutes: number }
  'balance.exhausted': { balance_seconds: number; balance_minutes: number }
  'webhook.test': { message: string }
}

export type EventType = keyof EventData

type PartnerBalance = { partner_id: string; balance_seconds: number; balance_minutes: number }
type PartnerEndpoint = { partner_id: string; endpoint_id: string; url: string; failing_since: string }

/**
 * Types that come only where they are asked for by name, or with `*`. Declare the platform's own in this interface:
 * `declare module '@whiteboard-studio/partner' { interface AddedEventData { 'lesson.recording_ready': {…} } }`.
 */
export interface AddedEventData {
  'balance.changed': {
    kind: 'set' | 'top_up' | 'adjustment'
    /** Signed. */
    seconds: number
    reason: string | null
    balance_seconds: number
    balance_minutes: number
  }
}

/** What only the platform's own endpoints get. */
export interface PlatformEventData {
  'partner.balance_low': PartnerBalance
  'partner.balance_exhausted': PartnerBalance
  'partner.balance_restored': PartnerBalance
  'partner.endpoint_failing': PartnerEndpoint
  'partner.endpoint_recovered': PartnerEndpoint
}

export type KnownEventData = EventData & AddedEventData & PlatformEventData

export type KnownEventType = keyof KnownEventData

/** Any type's name, since the platform adds its own. The known ones are still suggested. */
export type EventTypeName = KnownEventType | (string & {})

/**
 * An event, narrowed by its `type`. Types newer than this package arrive too, so let a `switch` ignore the rest.
 * Drop repeats by `id`, and order by `created_at`, then `id`.
 */
export type WebhookEvent<Type extends KnownEventType = KnownEventType> = {
  [T in Type]: { id: number; type: T; created_at: string; data: KnownEventData[T] }
}[Type]
