import { recordAudit, type Caller } from './record-audit'
import { formatTime } from '@/lib/contract/fields'
import type { KeyRole } from '@/lib/contract/permissions'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import type { ApiKey } from '@/lib/system/generated/client'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'
import { withPartnerLock } from './lock-partners'

/** Only its end is kept, and an imported key may begin with anything. */
const mask = ({ imported, endsWith }: ApiKey) => `${imported ? '' : 'wbk_'}…${endsWith}`

const present = (key: ApiKey) => ({
  id: key.id,
  name: key.name,
  role: key.role as KeyRole,
  ends_with: key.endsWith,
  created_at: formatTime(key.createdAt),
})

const nameInLog = (key: ApiKey) => `${key.name} ${mask(key)}`.trim()

export const apiKeyRow = (partnerId: string, key: string, name?: string | null) => ({
  id: randomId('key'),
  partnerId,
  name: name ?? '',
  hash: hashToken(key),
  endsWith: key.slice(-4),
})

export function createApiKey(caller: Caller, { name, role }: { name?: string | null; role?: KeyRole } = {}) {
  const { partnerId } = caller
  const key = `wbk_${randomToken(40)}`
  return withPartnerLock(partnerId, async (tx) => {
    const row = await tx.apiKey.create({ data: { ...apiKeyRow(partnerId, key, name), role } })
    await recordAudit(tx, caller, 'api_key.created', nameInLog(row), [row.role])
    return { ...present(row), key }
  })
}

export async function listApiKeys(partnerId: string) {
  const rows = await db().apiKey.findMany({ where: { partnerId }, orderBy: { createdAt: 'desc' } })
  return { data: rows.map((row) => ({ ...present(row), masked: mask(row) })) }
}

export const revokeApiKey = (caller: Caller, id: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const row = await tx.apiKey.findFirst({ where: { id, partnerId: caller.partnerId } })
    if (!row) throw notFound('API key', id)
    await tx.apiKey.delete({ where: { id } })
    await recordAudit(tx, caller, 'api_key.revoked', nameInLog(row))
  })

export async function findCallerByApiKey(key: string): Promise<{ caller: Caller; role: KeyRole } | null> {
  const row = await db().apiKey.findUnique({ where: { hash: hashToken(key) } })
  if (!row) return null
  const actor = { kind: 'api_key', name: nameInLog(row) } as const
  return { caller: { partnerId: row.partnerId, actor }, role: row.role as KeyRole }
}
