import type { Caller } from '@/lib/partners/record-audit'
import { addToBalance } from './add-to-balance'

export const topUpBalance = (caller: Caller, seconds: number, reference: string, reason?: string | null) =>
  addToBalance(caller, { kind: 'top_up', seconds, reference, reason })
