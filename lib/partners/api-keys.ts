import { auditRow, recordAudit, type Caller } from './record-audit'
import type { KeyRole } from '@/lib/contract/permissions'
import { notFound } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import type { ApiKey } from '@/lib/system/generated/client'
import { noteUse } from '@/lib/system/note-use'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'
import { keyRevoked, originOfKey, presentKey, presentMaker, refuseExpired } from './key-details'
import { withPartnerLock } from './lock-partners'

/** Only its end is kept, and an imported key may begin with anything. */
const mask = ({ imported, endsWith }: ApiKey) => `${imported ? '' : 'wbk_'}…${endsWith}`

const present = (key: ApiKey) => ({ ...presentKey(key), role: key.role as KeyRole })

const nameInLog = (key: ApiKey) => `${key.name} ${mask(key)}`.trim()

export const apiKeyRow = (partnerId: string, key: string, name?: string | null) => ({
  id: randomId('key'),
  partnerId,
  name: name ?? '',
  hash: hashToken(key),
  endsWith: key.slice(-4),
})

/** The key that acts, if one does. */
async function findOwnKey(tx: Transaction, { partnerId, actor }: Caller) {
  if (actor.kind !== 'api_key') return undefined
  const keys = await tx.apiKey.findMany({ where: { partnerId } })
  return keys.find((key) => nameInLog(key) === actor.name) ?? keyRevoked()
}

interface NewKey {
  name?: string | null
  role?: KeyRole
  expires_at?: Date | null
}

export function createApiKey(caller: Caller, { name, role, expires_at }: NewKey = {}) {
  const { partnerId } = caller
  const key = `wbk_${randomToken(40)}`
  return withPartnerLock(partnerId, async (tx) => {
    const origin = await originOfKey(tx, caller.actor, expires_at, await findOwnKey(tx, caller))
    const row = await tx.apiKey.create({ data: { ...apiKeyRow(partnerId, key, name), role, ...origin } })
    await recordAudit(tx, caller, 'api_key.created', nameInLog(row), [row.role])
    return { ...present(row), key }
  })
}

export const listedApiKey = (row: ApiKey) => ({ ...present(row), masked: mask(row), created_by: presentMaker(row) })

export async function listApiKeys(partnerId: string) {
  const rows = await db().apiKey.findMany({ where: { partnerId }, orderBy: { createdAt: 'desc' } })
  return { data: rows.map(listedApiKey) }
}

/** Needs the partner's lock. Returns how many there were. */
export async function revokeApiKeys(tx: Transaction, caller: Caller, which: { id: string } | { makerId: string }) {
  const where = { ...which, partnerId: caller.partnerId }
  const rows = await tx.apiKey.findMany({ where })
  await tx.apiKey.deleteMany({ where })
  await tx.auditEntry.createMany({ data: rows.map((row) => auditRow(caller, 'api_key.revoked', nameInLog(row))) })
  return rows.length
}

export const revokeApiKey = (caller: Caller, id: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    if (!(await revokeApiKeys(tx, caller, { id }))) throw notFound('API key', id)
  })

export async function findCallerByApiKey(key: string): Promise<{ caller: Caller; role: KeyRole } | null> {
  const row = await db().apiKey.findUnique({ where: { hash: hashToken(key) } })
  if (!row) return null
  refuseExpired(row)
  await noteUse(db().apiKey, row)
  const actor = { kind: 'api_key', name: nameInLog(row) } as const
  return { caller: { partnerId: row.partnerId, actor }, role: row.role as KeyRole }
}
