import { withPartnerLock } from '@/lib/partners/lock-partners'

/** Shared commits wait for the locks that this holds, so a long history is erased in parts. */
const PART = 500

const erasePart = (partnerId: string) =>
  withPartnerLock(partnerId, async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM endpoints WHERE partner_id = ${partnerId} ORDER BY id FOR NO KEY UPDATE`
    const erased = await tx.$executeRaw`
      DELETE FROM events WHERE partner_id = ${partnerId} AND id = ANY(ARRAY(
        SELECT id FROM events WHERE partner_id = ${partnerId} ORDER BY id LIMIT ${PART}))`
    if (erased === PART) return false
    await tx.$executeRaw`
      DELETE FROM leases WHERE endpoint_id IN (SELECT id FROM endpoints WHERE partner_id = ${partnerId})`
    // Every other table of a partner's cascades from this row.
    await tx.partner.delete({ where: { id: partnerId } })
    return true
  })

export async function erasePartner(partnerId: string) {
  for (let done = false; !done;) done = await erasePart(partnerId)
}
