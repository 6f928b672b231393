import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { openBooks } from '../ledger/open-books'
import { describeBalance } from './balance-rules'

export const setBalance = (caller: Caller, seconds: number) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    const books = await openBooks(tx, [partnerId])
    books.post(partnerId, { kind: 'set', seconds, actor })
    await books.save()
    await recordAudit(tx, caller, 'balance.set', String(seconds))
    return describeBalance(seconds)
  })
