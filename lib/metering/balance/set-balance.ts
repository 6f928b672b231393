import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { describeAccount } from '../ledger/ledger-rules'
import { openBooks } from '../ledger/open-books'

export const setBalance = (caller: Caller, seconds: number, reason?: string | null) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    const books = await openBooks(tx, [partnerId])
    books.post(partnerId, { kind: 'set', seconds, reason, actor })
    await books.save()
    await recordAudit(tx, caller, 'balance.set', String(seconds))
    return describeAccount(books.accountOf(partnerId))
  })
