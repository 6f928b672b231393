import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { describeAccount } from '../ledger/ledger-rules'
import { openBooks } from '../ledger/open-books'
import { refundSession } from './refund-session'
import { repeatsEarlierChange, type KeyedChange } from './repeats-earlier-change'

const auditActions = { top_up: 'balance.topped_up', adjustment: 'balance.adjusted' } as const

/** A top-up or an adjustment. A repeat changes nothing, and answers with the balance as it is now. */
export const addToBalance = (caller: Caller, change: KeyedChange) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    const { kind, seconds, sessionId } = change
    const books = await openBooks(tx, [partnerId])
    const { left } = books.accountOf(partnerId)
    if (left === null) throw new Problem('balance_unmetered', 'This partner is unmetered. Set its balance first.')

    if (!(await repeatsEarlierChange(tx, partnerId, change))) {
      if (left + seconds > MAX_BALANCE_SECONDS) {
        throw fieldProblem('invalid_request', 'seconds', `would take the balance past ${MAX_BALANCE_SECONDS}`)
      }
      if (left + seconds < 0) {
        throw fieldProblem('balance_too_low', 'seconds', `would take the balance below 0: ${left} seconds are left`)
      }
      const session = sessionId ? await refundSession(tx, partnerId, sessionId, seconds) : undefined
      books.post(partnerId, { ...change, actor, session })
      await books.save()
      await recordAudit(tx, caller, auditActions[kind], String(seconds))
    }
    return describeAccount(books.accountOf(partnerId))
  })
