import { timingSafeEqual } from 'node:crypto'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { notFound } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import type { PlatformKey } from '@/lib/system/generated/client'
import { noteUse } from '@/lib/system/note-use'
import { perProcess, runtime } from '@/lib/system/runtime'
import { outwaitShortCaches, shortCache } from '@/lib/system/short-cache'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'
import { isExpired, keyRevoked, originOfKey, presentKey, presentMaker, refuseExpired } from './key-details'
import { withPlatformLock } from './platform-receiver'
import { auditRow, recordAudit, type Actor } from './record-audit'

const SETTINGS_KEY = 'PLATFORM_API_KEY'

const mask = ({ endsWith }: PlatformKey) => `wbp_…${endsWith}`

export const listedPlatformKey = (key: PlatformKey) => ({
  ...presentKey(key),
  masked: mask(key),
  created_by: presentMaker(key),
})

const nameInLog = (key: PlatformKey) => `${key.name} ${mask(key)}`

/** The stored key that acts, if one does. */
async function findOwnKey(tx: Transaction, actor: Actor) {
  if (actor.kind !== 'platform' || actor.name === SETTINGS_KEY) return undefined
  return (await tx.platformKey.findMany()).find((key) => nameInLog(key) === actor.name) ?? keyRevoked()
}

export function createPlatformKey(actor: Actor, { name, expires_at }: { name: string; expires_at?: Date | null }) {
  const key = `wbp_${randomToken(40)}`
  return withPlatformLock(async (tx) => {
    const origin = await originOfKey(tx, actor, expires_at, await findOwnKey(tx, actor))
    const row = await tx.platformKey.create({
      data: { id: randomId('pkey'), name, hash: hashToken(key), endsWith: key.slice(-4), ...origin },
    })
    await recordAudit(tx, { partnerId: PLATFORM_ID, actor }, 'platform_key.created', nameInLog(row))
    return { ...listedPlatformKey(row), key }
  })
}

export async function listPlatformKeys() {
  return { data: (await db().platformKey.findMany({ orderBy: { createdAt: 'desc' } })).map(listedPlatformKey) }
}

/** Needs the platform's lock, and `outwaitShortCaches` after the commit. Returns how many there were. */
export async function revokePlatformKeys(tx: Transaction, actor: Actor, where: { id: string } | { makerId: string }) {
  const rows = await tx.platformKey.findMany({ where })
  await tx.platformKey.deleteMany({ where })
  const caller = { partnerId: PLATFORM_ID, actor }
  await tx.auditEntry.createMany({ data: rows.map((row) => auditRow(caller, 'platform_key.revoked', nameInLog(row))) })
  return rows.length
}

export async function revokePlatformKey(actor: Actor, id: string) {
  if (!(await withPlatformLock((tx) => revokePlatformKeys(tx, actor, { id })))) throw notFound('platform key', id)
  await outwaitShortCaches()
}

const findStoredKey = shortCache('platform keys', async (hash) => {
  const row = await db().platformKey.findUnique({ where: { hash } })
  if (row && !isExpired(row)) await noteUse(db().platformKey, row)
  return row
})

const settingsKeyHash = perProcess('platform key', () => Buffer.from(hashToken(runtime().settings.platformApiKey)))

/** Who this key is in the audit log, if it is a platform key. */
export async function findPlatformActor(key: string): Promise<Actor | null> {
  const hash = hashToken(key)
  if (timingSafeEqual(Buffer.from(hash), settingsKeyHash())) return { kind: 'platform', name: SETTINGS_KEY }
  const row = await findStoredKey(hash)
  if (!row) return null
  refuseExpired(row)
  return { kind: 'platform', name: nameInLog(row) }
}
