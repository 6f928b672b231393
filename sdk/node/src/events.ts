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

/**
 * An event, narrowed by its `type`. Types newer than this package arrive too, so let a `switch` ignore the rest.
 * Drop repeats by `id`, and order by `created_at`, then `id`.
 */
export type WebhookEvent<Type extends EventType = EventType> = {
  [T in Type]: { id: number; type: T; created_at: string; data: EventData[T] }
}[Type]
