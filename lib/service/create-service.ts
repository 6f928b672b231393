import { setMaxListeners } from 'node:events'
import { createCipher } from '@/lib/system/cipher'
import { createConnectionQueue } from '@/lib/system/connection-queue'
import { createConnector } from '@/lib/system/create-connector'
import { createPrisma } from '@/lib/system/create-prisma'
import { checkSecretKey } from '@/lib/system/guard-secret-key'
import type { Job } from '@/lib/system/job'
import { createLog } from '@/lib/system/log'
import { createMetrics } from '@/lib/system/metrics'
import { migrate } from '@/lib/system/migrate'
import { openPool } from '@/lib/system/open-pool'
import { repeatJob } from '@/lib/system/repeat-job'
import { setRuntime, type Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'
import { DELIVERY, workAs } from '@/lib/system/work'
import { createEgress, type Egress } from '@/lib/webhooks/egress/create-egress'
import { egressOptionsOf } from '@/lib/webhooks/egress/egress-options'
import { resumeEventIds } from '@/lib/webhooks/event-ids/resume-event-ids'
import { jobs as allJobs } from './jobs'
import { createEmbeddedEngine } from './runner/create-embedded-engine'
import { withdrawInstance } from './status/report-instance'

/** What a host may put in place of the usual. */
export interface Parts {
  engine?: Engine
  egress?: Egress
  /** See `EgressOptions`. Without it, requests go from the host's own thread. */
  senderScript?: string
  jobs?: Job[]
}

async function chooseEngine(settings: Settings) {
  if (!settings.inngest) return createEmbeddedEngine()
  const { createInngestEngine } = await import('@/inngest/create-inngest-engine')
  return createInngestEngine(settings)
}

/**
 * Builds the whole service and fills the process-wide slot, after which any operation in `lib` can be called.
 * Nothing is sent and no job runs until `start`. `root` is the package's own folder.
 */
export async function createService(root: string, settings: Settings, parts: Parts = {}) {
  const egressOptions = egressOptionsOf(settings)
  const { pool, close } = await openPool(root, settings)
  const metrics = createMetrics()
  const log = createLog(settings.logLevel, () => metrics.loggedErrors.inc())
  try {
    await migrate(root, pool)
    await checkSecretKey(pool, settings.secretKey)
    const { lastId, skipped, copied } = await resumeEventIds(pool, settings)
    if (skipped) log.info({ last_event_id: lastId, skipped, copied }, 'event ids skipped past a gap in service')
  } catch (error) {
    await close()
    throw error
  }
  const { jobs = allJobs, engine = await chooseEngine(settings) } = parts
  const egress = parts.egress ?? createEgress({ ...egressOptions, senderScript: parts.senderScript })
  const queue = createConnectionQueue(pool.options.max)
  const takeConnection = createConnector(pool, queue, settings)
  const db = createPrisma(pool, takeConnection, settings)
  const cipher = createCipher(settings.secretKey)
  const stopping = new AbortController()
  // Every job and every waiting call listens to it.
  setMaxListeners(0, stopping.signal)
  const shared = new Map<string, unknown>()
  setRuntime({
    root,
    settings,
    db,
    queue,
    takeConnection,
    cipher,
    log,
    metrics,
    egress,
    engine,
    stopping: stopping.signal,
    shared,
  })

  let loops: Promise<void>[] = []

  /** Takes up no more work, and finishes what is in flight. The database stays open for requests that are too. */
  async function drain() {
    stopping.abort()
    await Promise.all([engine.stop(), ...loops])
    // A job's last commit may have leased deliveries.
    await engine.stop()
  }

  return {
    pool,
    async start() {
      const ignored = settings.ignoredProxyVariable
      if (ignored)
        log.warn(`${ignored} is set, but webhooks go directly. To send them through a proxy, set EGRESS_PROXY.`)
      await workAs(DELIVERY, engine.start)
      loops = jobs.map((job) => repeatJob(job, stopping.signal))
    },
    drain,
    async stop() {
      await drain()
      await withdrawInstance()
      egress.close()
      await db.$disconnect()
      await close()
    },
  }
}
