import type { Adjustment } from '@/lib/contract/lessons'
import type { Caller } from '@/lib/partners/record-audit'
import { addToBalance } from './add-to-balance'

export const adjustBalance = (caller: Caller, { seconds, reason, idempotency_key, session_id }: Adjustment) =>
  addToBalance(caller, { kind: 'adjustment', seconds, reason, reference: idempotency_key, sessionId: session_id })
