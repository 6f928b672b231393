import { PrismaPg } from '@prisma/adapter-pg'
import { createEgress, type Egress } from '@/lib/webhooks/egress/create-egress'
import { checkSecretKey } from '@/lib/system/check-secret-key'
import { createCipher } from '@/lib/system/cipher'
import { PrismaClient } from '@/lib/system/generated/client'
import { createLog } from '@/lib/system/log'
import { createMetrics } from '@/lib/system/metrics'
import { migrate } from '@/lib/system/migrate'
import { openPool } from '@/lib/system/open-pool'
import { setRuntime, type Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'

/** For commands that change rows and leave the sending to the running service. */
export const idleEngine: Engine = {
  name: 'embedded',
  start: async () => {},
  wake: () => {},
  isAlive: () => false,
  stop: async () => {},
}

interface Parts {
  root: string
  settings: Settings
  engine?: Engine
  egress?: Egress
}

/** Opens and migrates the database, and fills the process-wide slot. The caller starts the engine. */
export async function openRuntime(parts: Parts) {
  const { root, settings, engine = idleEngine } = parts
  const { pool, close } = await openPool(root, settings)
  const cipher = createCipher(settings.secretKey)
  const db = new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: { maxWait: 30_000, timeout: 60_000 } })
  try {
    await migrate(root, pool)
    await checkSecretKey(db, cipher)
  } catch (error) {
    await close()
    throw error
  }
  const egress = parts.egress ?? createEgress({ allowedCidrs: settings.allowedPrivateCidrs })
  const log = createLog(settings.logLevel)
  setRuntime({ root, settings, db, cipher, log, metrics: createMetrics(), egress, engine, shared: new Map() })
  return {
    pool,
    async close() {
      await engine.stop()
      egress.close()
      await db.$disconnect()
      await close()
    },
  }
}
