import type { WebhookEvent } from '@/lib/contract/events'
import type { ApiClient } from './api'

export const ANNA = { id: 'u-1', role: 'teacher', name: 'Анна' }
export const MASHA = { id: 'u-2', role: 'student', name: 'Маша' }
export const BOTH = [ANNA, MASHA]

export const presencePath = (partnerId: string, lessonId: string) =>
  `/platform/partners/${partnerId}/lessons/${encodeURIComponent(lessonId)}/presence`

/** Reports on one lesson, at times given in seconds from `start`. Resolves with `applied`. */
export function reporter(platform: ApiClient, partnerId: string, lessonId: string, start: number) {
  return async (second: number, people: object[], more: object = {}): Promise<boolean> => {
    const at = new Date(start + second * 1000)
    const report = { external_id: 'algebra-9/week-4', mode: 'full', people, at, ...more }
    return (await platform.put(presencePath(partnerId, lessonId), report)).applied
  }
}

export const eventsOf = async (api: ApiClient, type?: string): Promise<WebhookEvent[]> =>
  (await api.get(`/events?limit=1000${type ? `&type=${type}` : ''}`)).data
