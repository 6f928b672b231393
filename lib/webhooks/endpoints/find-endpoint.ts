import { notFound, Problem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'

export const oldestFirst = [{ createdAt: 'asc' as const }, { id: 'asc' as const }]

export async function findEndpoint(tx: Transaction, partnerId: string, id: string) {
  const endpoint = await tx.endpoint.findFirst({ where: { id, partnerId, deletedAt: null } })
  if (!endpoint) throw notFound('endpoint', id)
  return endpoint
}

/** Also keeps attempts from being claimed or recorded until the transaction ends. Take the partner's lock first. */
export async function lockEndpoint(tx: Transaction, partnerId: string, id: string) {
  await tx.$executeRaw`SELECT 1 FROM endpoints WHERE id = ${id} AND partner_id = ${partnerId} FOR NO KEY UPDATE`
  return findEndpoint(tx, partnerId, id)
}

/** The default endpoint is the oldest live one. */
export const findDefaultEndpoint = (tx: Transaction, partnerId: string) =>
  tx.endpoint.findFirst({ where: { partnerId, sandbox: false, deletedAt: null }, orderBy: oldestFirst })

export async function requireDefaultEndpoint(tx: Transaction, partnerId: string) {
  const endpoint = await findDefaultEndpoint(tx, partnerId)
  if (!endpoint) throw new Problem('not_found', 'There is no endpoint yet. Set one with PUT /webhook.')
  return endpoint
}
