import { timingSafeEqual } from 'node:crypto'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import type { PlatformKey } from '@/lib/system/generated/client'
import { perProcess, runtime } from '@/lib/system/runtime'
import { outwaitShortCaches, shortCache } from '@/lib/system/short-cache'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'
import { withPlatformLock } from './platform-receiver'
import { recordAudit, type Actor } from './record-audit'

const USE_NOTED_EVERY_MS = 60_000

const mask = ({ endsWith }: PlatformKey) => `wbp_…${endsWith}`

const present = (key: PlatformKey) => ({
  id: key.id,
  name: key.name,
  ends_with: key.endsWith,
  masked: mask(key),
  created_at: formatTime(key.createdAt),
  last_used_at: formatTime(key.lastUsedAt),
})

const nameInLog = (key: PlatformKey) => `${key.name} ${mask(key)}`

export function createPlatformKey(actor: Actor, name: string) {
  const key = `wbp_${randomToken(40)}`
  return withPlatformLock(async (tx) => {
    const row = await tx.platformKey.create({
      data: { id: randomId('pkey'), name, hash: hashToken(key), endsWith: key.slice(-4) },
    })
    await recordAudit(tx, { partnerId: PLATFORM_ID, actor }, 'platform_key.created', nameInLog(row))
    return { ...present(row), key }
  })
}

export async function listPlatformKeys() {
  return { data: (await db().platformKey.findMany({ orderBy: { createdAt: 'desc' } })).map(present) }
}

export async function revokePlatformKey(actor: Actor, id: string) {
  await withPlatformLock(async (tx) => {
    const row = await tx.platformKey.findUnique({ where: { id } })
    if (!row) throw notFound('platform key', id)
    await tx.platformKey.delete({ where: { id } })
    await recordAudit(tx, { partnerId: PLATFORM_ID, actor }, 'platform_key.revoked', nameInLog(row))
  })
  await outwaitShortCaches()
}

const findStoredKey = shortCache('platform keys', async (hash): Promise<Actor | null> => {
  const row = await db().platformKey.findUnique({ where: { hash } })
  if (row && Date.now() - Number(row.lastUsedAt) >= USE_NOTED_EVERY_MS) {
    // A database that takes no writes must not shut the key out of reads and metrics.
    await db()
      .platformKey.updateMany({ where: { hash }, data: { lastUsedAt: new Date() } })
      .catch((error: unknown) => runtime().log.warn({ err: error }, "a platform key's use was not noted"))
  }
  return row && { kind: 'platform', name: nameInLog(row) }
})

const settingsKeyHash = perProcess('platform key', () => Buffer.from(hashToken(runtime().settings.platformApiKey)))

/** Who this key is in the audit log, if it is a platform key. */
export async function findPlatformActor(key: string): Promise<Actor | null> {
  const hash = hashToken(key)
  if (timingSafeEqual(Buffer.from(hash), settingsKeyHash())) return { kind: 'platform', name: 'PLATFORM_API_KEY' }
  return findStoredKey(hash)
}
