import { randomUUID } from 'node:crypto'
import type { Actor, Caller } from '@/lib/partners/record-audit'
import { createEgress } from '@/lib/webhooks/egress/create-egress'
import { egressOptionsOf } from '@/lib/webhooks/egress/egress-options'
import { putPartner } from '@/lib/partners/put-partner'
import { completeSettings } from '@/lib/system/complete-settings'
import { createService } from '@/lib/service/create-service'
import { hasEmbeddedDatabase } from '@/lib/system/embedded/start-embedded-database'
import type { Job } from '@/lib/system/job'
import type { Engine } from '@/lib/system/runtime'
import { parseSettings } from '@/lib/system/settings'
import { testAuthority } from './certificates'
import { copyEmptyDatabase } from './empty-database'
import { createDatabase } from './postgres'
import { PLATFORM_KEY, root, SECRET_KEY, type Env } from './service'

const idleEngine: Engine = {
  name: 'embedded',
  start: async () => {},
  wake: () => {},
  offer: () => null,
  isAlive: () => false,
  stop: async () => {},
}

interface Options {
  env?: Env
  /** By default nothing is sent. */
  engine?: Engine
  /** By default none runs. */
  jobs?: Job[]
  resolve?: Parameters<typeof createEgress>[0]['resolve']
}

/** Fills this process's slot, on a new PostgreSQL database, so that a test can call `lib` with no build. */
export async function startRuntime({ env = {}, engine = idleEngine, jobs = [], resolve }: Options = {}) {
  const settings = completeSettings(
    parseSettings({
      PLATFORM_API_KEY: PLATFORM_KEY,
      SECRET_KEY,
      ALLOWED_PRIVATE_CIDRS: '127.0.0.0/8,::1/128',
      LOG_LEVEL: 'error',
      DATABASE_URL: 'DATABASE_URL' in env ? undefined : await createDatabase(),
      ...env,
    }),
  )
  if (!settings.databaseUrl && !hasEmbeddedDatabase(settings.dataDir)) await copyEmptyDatabase(settings.dataDir)
  const options = egressOptionsOf(settings)
  const egress = createEgress({ ...options, resolve, ca: [...(options.ca ?? []), (await testAuthority()).caPem] })
  const { pool, start, drain, stop } = await createService(root, settings, { engine, egress, jobs })
  await start()
  return { pool, drain, close: stop }
}

export const PLATFORM: Actor = { kind: 'platform', name: '' }

/** Makes a partner, and returns the platform acting for it. */
export async function addCaller(): Promise<Caller> {
  const { id } = await putPartner(PLATFORM, `school-${randomUUID().slice(0, 8)}`, 'Школа № 1')
  return { partnerId: id, actor: PLATFORM }
}
