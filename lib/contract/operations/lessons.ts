import { z } from 'zod'
import { idempotencyKey, label, pageOf } from '../fields'
import { MAX_BALANCE_SECONDS } from '../lesson-limits'
import {
  adjustment,
  balanceSchema,
  presenceReport,
  reason,
  sessionDetail,
  sessionQuery,
  sessionSchema,
} from '../lessons'
import { defineOperation } from '../operation'
import { lessonId, reportBatch, reportOutcome, reportResults } from '../presence'
import { partnerParams } from './platform'

const forPartner = { access: 'partner', tag: 'Lessons and balance', method: 'get', status: 200 } as const
const forPlatform = { access: 'platform', tag: 'Platform', status: 200 } as const

export const getBalanceOperation = defineOperation({
  ...forPartner,
  id: 'getBalance',
  permission: 'billing.read',
  path: '/balance',
  summary: 'Get the time that is left',
  response: balanceSchema,
})

export const listSessionsOperation = defineOperation({
  ...forPartner,
  id: 'listLessonSessions',
  permission: 'lessons.read',
  path: '/lesson-sessions',
  summary: 'List the sessions of lessons, newest first',
  query: sessionQuery,
  response: pageOf(sessionSchema),
})

export const getSessionOperation = defineOperation({
  ...forPartner,
  id: 'getLessonSession',
  permission: 'lessons.read',
  path: '/lesson-sessions/{id}',
  summary: "Get a session's timeline: who was in, and which stretches counted",
  params: z.object({ id: label.describe("The session's id.") }),
  response: sessionDetail,
})

export const reportPresenceOperation = defineOperation({
  ...forPlatform,
  id: 'reportPresence',
  permission: 'platform.manage',
  method: 'put',
  path: '/platform/partners/{id}/lessons/{lesson_id}/presence',
  summary: 'Report who is in a lesson',
  description: 'Send it at every change, and at least once a minute.',
  params: partnerParams.extend({ lesson_id: lessonId }),
  body: presenceReport,
  response: reportOutcome,
})

export const reportPresenceBatchOperation = defineOperation({
  ...forPlatform,
  id: 'reportPresenceBatch',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/presence',
  summary: 'Report who is in many lessons',
  description: 'Reports are applied in order, and a bad one stops no other. After a 5xx, send the whole batch again.',
  body: reportBatch,
  response: reportResults,
})

const balance = {
  ...forPlatform,
  path: '/platform/partners/{id}/balance',
  params: partnerParams,
  response: balanceSchema,
} as const

const seconds = z.int().max(MAX_BALANCE_SECONDS)

export const getPartnerBalanceOperation = defineOperation({
  ...balance,
  id: 'getPartnerBalance',
  permission: 'platform.read',
  method: 'get',
  summary: "Get a partner's balance",
})

export const setBalanceOperation = defineOperation({
  ...balance,
  id: 'setBalance',
  permission: 'platform.manage',
  method: 'put',
  summary: "Set a partner's balance",
  body: z.strictObject({ seconds: seconds.min(0), reason: reason.nullish() }),
})

export const topUpBalanceOperation = defineOperation({
  ...balance,
  id: 'topUpBalance',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/partners/{id}/balance/top-ups',
  summary: "Add to a partner's balance",
  description: 'A repeat with the same key adds nothing. 409 if the balance was never set.',
  body: z.strictObject({ seconds: seconds.min(1), idempotency_key: idempotencyKey, reason: reason.nullish() }),
})

export const adjustBalanceOperation = defineOperation({
  ...balance,
  id: 'adjustBalance',
  permission: 'platform.manage',
  method: 'post',
  path: '/platform/partners/{id}/balance/adjustments',
  summary: "Correct a partner's balance, or refund a session",
  description:
    'A repeat with the same key changes nothing. 409 if the balance was never set or would go below 0, or if a session would be refunded more than it was charged.',
  body: adjustment,
})
