import type { Draft } from '@/lib/webhooks/events/draft'
import type { Transaction } from '@/lib/system/database'
import { balanceEvents, type SecondsLeft } from './balance-rules'

/** The balances of these partners, which must be locked, to be changed any number of times and then saved. */
export async function openBalances(tx: Transaction, partnerIds: string[]) {
  const where = { partnerId: { in: [...new Set(partnerIds)] } }
  const rows = partnerIds.length ? await tx.balance.findMany({ where }) : []
  const balances = new Map(rows.map(({ partnerId, seconds }) => [partnerId, Number(seconds)]))
  const changed = new Map<string, number>()

  return {
    /** Returns the events of this step, for the caller to accept. */
    change(partnerId: string, next: (left: SecondsLeft) => SecondsLeft): Draft[] {
      const before = balances.get(partnerId) ?? null
      const after = next(before)
      if (after === null || after === before) return []
      balances.set(partnerId, after)
      changed.set(partnerId, after)
      return balanceEvents(before, after).map((event) => ({ ...event, partnerId }))
    },
    async save() {
      if (!changed.size) return
      await tx.$executeRaw`
        INSERT INTO balances (partner_id, seconds)
        SELECT * FROM unnest(${[...changed.keys()]}::text[], ${[...changed.values()]}::bigint[])
        ON CONFLICT (partner_id) DO UPDATE SET seconds = excluded.seconds`
    },
  }
}
