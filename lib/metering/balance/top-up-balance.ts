import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { searchKey } from '@/lib/system/tokens'
import { describeBalance } from './balance-rules'

/** A balance that rises makes no event. */
export const topUpBalance = (caller: Caller, seconds: number, key: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId } = caller
    const idempotencyKey = searchKey(key)
    const balance = await tx.balance.findUnique({
      where: { partnerId },
      include: { topUps: { where: { idempotencyKey } } },
    })
    if (!balance)
      throw new Problem('balance_unmetered', 'This partner is unmetered. Set its balance before topping it up.')

    const left = Number(balance.seconds)
    const [first] = balance.topUps
    if (first) {
      if (Number(first.seconds) === seconds) return describeBalance(left)
      throw fieldProblem('idempotency_conflict', 'idempotency_key', `was already used to add ${first.seconds} seconds`)
    }
    if (left + seconds > MAX_BALANCE_SECONDS) {
      throw fieldProblem('invalid_request', 'seconds', `would take the balance past ${MAX_BALANCE_SECONDS}`)
    }
    await tx.balance.update({
      where: { partnerId },
      data: { seconds: left + seconds, topUps: { create: { idempotencyKey, seconds } } },
    })
    await recordAudit(tx, caller, 'balance.topped_up', String(seconds))
    return describeBalance(left + seconds)
  })
