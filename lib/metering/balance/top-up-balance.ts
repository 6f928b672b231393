import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { openBooks } from '../ledger/open-books'
import { describeAccount } from '../ledger/ledger-rules'
import { repeatsEarlierChange } from './repeats-earlier-change'

export const topUpBalance = (caller: Caller, seconds: number, reference: string, reason?: string | null) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    const books = await openBooks(tx, [partnerId])
    const { left } = books.accountOf(partnerId)
    if (left === null)
      throw new Problem('balance_unmetered', 'This partner is unmetered. Set its balance before topping it up.')

    const change = { kind: 'top_up', seconds, reference, reason, actor } as const
    if (await repeatsEarlierChange(tx, partnerId, change)) return describeAccount(books.accountOf(partnerId))
    if (left + seconds > MAX_BALANCE_SECONDS) {
      throw fieldProblem('invalid_request', 'seconds', `would take the balance past ${MAX_BALANCE_SECONDS}`)
    }
    books.post(partnerId, change)
    await books.save()
    await recordAudit(tx, caller, 'balance.topped_up', String(seconds))
    return describeAccount(books.accountOf(partnerId))
  })
