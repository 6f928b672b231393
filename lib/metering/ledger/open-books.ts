import type { SqlTransaction } from '@/lib/system/database'
import { acceptUnderLocks } from '@/lib/webhooks/events/accept-events'
import type { Draft } from '@/lib/webhooks/events/draft'
import { tellPlatform, type PlatformNews } from '@/lib/webhooks/events/platform-outbox'
import { balanceNews, changeEvents } from '../balance/balance-news'
import { balanceEvents } from '../balance/balance-rules'
import { appendEntries, type Posting } from './append-entries'
import { applyChange, chargeUse, UNMETERED, type Account, type Change, type Charge } from './ledger-rules'

async function readAccounts(tx: SqlTransaction, partnerIds: string[]) {
  const rows = await tx.$queryRaw<{ partner_id: string; seconds: bigint; open_session_seconds: bigint }[]>`
    SELECT partner_id, seconds, open_session_seconds FROM balances
    WHERE partner_id = ANY(${[...new Set(partnerIds)]}::text[])`
  return new Map<string, Account>(
    rows.map((row) => [
      row.partner_id,
      { left: Number(row.seconds), openSessionSeconds: Number(row.open_session_seconds) },
    ]),
  )
}

async function writeAccounts(tx: SqlTransaction, accounts: Map<string, Account>) {
  const values = [...accounts.values()]
  await tx.$executeRaw`
    INSERT INTO balances (partner_id, seconds, open_session_seconds)
    SELECT * FROM unnest(${[...accounts.keys()]}::text[], ${values.map(({ left }) => left)}::bigint[],
      ${values.map(({ openSessionSeconds }) => openSessionSeconds)}::bigint[])
    ON CONFLICT (partner_id) DO UPDATE SET seconds = excluded.seconds, open_session_seconds = excluded.open_session_seconds`
}

/**
 * The one way to change a balance. These partners must be locked.
 * Balances, entries and events are gathered in order, and `save` writes them all in the caller's transaction.
 */
export async function openBooks(tx: SqlTransaction, partnerIds: string[]) {
  const accounts = await readAccounts(tx, partnerIds)
  const changed = new Map<string, Account>()
  const postings: Posting[] = []
  const drafts: Draft[] = []
  const news: PlatformNews[] = []

  const accountOf = (partnerId: string) => changed.get(partnerId) ?? accounts.get(partnerId) ?? UNMETERED

  /** Every movement of every balance passes here. `kind` is `use` for an open session's seconds. */
  function move(partnerId: string, after: Account, kind: Change['kind'] | 'use') {
    const before = accountOf(partnerId)
    if (after.left !== before.left || after.openSessionSeconds !== before.openSessionSeconds) {
      changed.set(partnerId, after)
    }
    // An opening balance is no news to its partner.
    if (kind === 'opening') return
    drafts.push(...balanceEvents(before.left, after.left).map((event) => ({ ...event, partnerId })))
    news.push(...balanceNews(partnerId, before.left, after.left))
  }

  return {
    accountOf,
    /** Adds other events of the same transaction, so that all keep their order. */
    addEvents(events: Draft[]) {
      drafts.push(...events)
    },
    /** Takes an open session's counted seconds off the balance. Their entry comes with the session's end. */
    charge(partnerId: string, seconds: number): Charge {
      const { account, ...charge } = chargeUse(accountOf(partnerId), seconds)
      move(partnerId, account, 'use')
      return charge
    },
    /** Makes a change and its entry, booked at `at` or with the partner's last entry, whichever is later. */
    post(partnerId: string, change: Change, at = Date.now()) {
      const { account, seconds } = applyChange(accountOf(partnerId), change)
      drafts.push(...changeEvents(change, seconds, account.left).map((event) => ({ ...event, partnerId })))
      move(partnerId, account, change.kind)
      postings.push({ partnerId, change, seconds, isMetered: account.left !== null, at })
    },
    /** Call it once. */
    async save() {
      await Promise.all([
        changed.size && writeAccounts(tx, changed),
        postings.length && appendEntries(tx, postings),
        news.length && tellPlatform(tx, news),
        drafts.length && acceptUnderLocks(tx, [drafts], new Set(partnerIds)),
      ])
    },
  }
}

export type Books = Awaited<ReturnType<typeof openBooks>>
