import type { Transaction } from '@/lib/system/database'
import { oldestFirst } from '@/lib/webhooks/endpoints/find-endpoint'
import { decryptSecret } from '@/lib/webhooks/endpoints/secrets'
import { readAddress } from '@/lib/webhooks/endpoints/stored-address'
import type { StoredPartner } from './compare-partner'

/** What the opening entry says, and for a partner that has none, the present balance. */
async function readFirstBalances(tx: Transaction, partnerIds: string[]) {
  const rows = await tx.$queryRaw<{ partner_id: string; seconds: bigint }[]>`
    SELECT partner_id, coalesce((
      SELECT seconds FROM ledger_entries WHERE partner_id = balances.partner_id AND kind = 'opening' LIMIT 1), seconds) AS seconds
    FROM balances WHERE partner_id = ANY(${partnerIds}::text[])`
  return new Map(rows.map(({ partner_id, seconds }) => [partner_id, Number(seconds)]))
}

/** What an import compares itself with, by the platform's id. */
export async function readStoredPartners(tx: Transaction, partnerIds: string[]) {
  if (!partnerIds.length) return new Map<string, StoredPartner>()
  const partners = await tx.partner.findMany({
    where: { id: { in: partnerIds } },
    include: { apiKeys: true, endpoints: { where: { deletedAt: null, sandbox: false }, orderBy: oldestFirst } },
  })
  const balances = await readFirstBalances(tx, partnerIds)
  return new Map<string, StoredPartner>(
    partners.map(({ id, publicId, name, timeZone, apiKeys, endpoints }) => [
      publicId!,
      {
        partnerId: id,
        name,
        timeZone,
        firstBalance: balances.get(id) ?? null,
        keys: apiKeys,
        endpoints: endpoints.map((row) => {
          const { url, basic } = readAddress(row)
          return { ...row, address: { url, basic }, secret: decryptSecret(row) }
        }),
      },
    ]),
  )
}
