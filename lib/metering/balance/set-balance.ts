import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { acceptEvents } from '@/lib/webhooks/events/accept-events'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { describeBalance } from './balance-rules'
import { openBalances } from './open-balances'

export async function setBalance(caller: Caller, seconds: number) {
  const { partnerId } = caller
  await withPartnerLock(partnerId, async (tx) => {
    const balances = await openBalances(tx, [partnerId])
    const drafts = balances.change(partnerId, () => seconds)
    await balances.save()
    await recordAudit(tx, caller, 'balance.set', String(seconds))
    await acceptEvents(tx, [drafts])
  })
  return describeBalance(seconds)
}
