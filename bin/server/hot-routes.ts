import { POST as publishBatch } from '@/app/api/v1/platform/events/batch/route'
import { POST as publishEvent } from '@/app/api/v1/platform/events/route'
import { PUT as reportPresence } from '@/app/api/v1/platform/partners/[id]/lessons/[lesson_id]/presence/route'
import { POST as reportPresenceBatch } from '@/app/api/v1/platform/presence/route'
import type { Route } from '@/lib/service/http/route'

/** Answered ahead of Next, by the same handlers: passing through it costs more CPU than the rest of the call. */
export const hotRoutes: Route[] = [publishEvent, publishBatch, reportPresence, reportPresenceBatch]
