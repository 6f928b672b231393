import { randomUUID } from 'node:crypto'
import { renameSync, symlinkSync } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { retryCall } from '@/e2e/faults/retry-call'
import { alterSystem, startReplicatedPostgres } from '@/e2e/support/failover'
import { mountSmallDisk } from '@/e2e/support/mount-small-disk'
import { query } from '@/e2e/support/postgres'
import { startService, type Env, type Service } from '@/e2e/support/service'
import { waitFor } from '@/e2e/support/wait'
import { EVENTS, RETENTION_SECONDS } from './options'

const DISK_MEGABYTES = Math.min(2000, 200 + Math.ceil(EVENTS / 250))
const FULL_DISK_MS = 3000

/** A primary whose tables lie on a disk that can be filled, and a synchronous standby. */
async function startDatabase() {
  const servers = await startReplicatedPostgres({ fsync: true })
  const { primary, standby } = servers
  // Retention is seconds in place of days, so vacuuming cannot wait its usual minute.
  for (const server of [primary, standby]) await alterSystem(server, 'autovacuum_naptime', '5s')
  await alterSystem(standby, 'wal_retrieve_retry_interval', '200ms')
  await primary.crash()
  const moved = join(primary.folder, 'moved')
  renameSync(join(primary.folder, 'base'), moved)
  const disk = await mountSmallDisk(moved, DISK_MEGABYTES)
  symlinkSync(disk.prefix + moved, join(primary.folder, 'base'))
  await primary.start()
  return { servers, disk }
}

/** Two instances on a replicated database, and the faults that can strike them. */
export async function startCluster() {
  const { servers, disk } = await startDatabase()
  let server = servers.primary
  let [diskErrors, ownExits] = [0, 0]

  const failedRequests: string[] = []
  function hear(text: string) {
    diskErrors += Number(text.includes('No space left on device'))
    if (!text.includes('request failed')) return
    failedRequests.push(...text.split('\n').filter((line) => line.includes('request failed')))
    failedRequests.splice(0, failedRequests.length - 5)
  }
  process.on('uncaughtExceptionMonitor', () =>
    console.error(['The last requests that failed:', ...failedRequests].join('\n')),
  )

  async function startInstance(env: Env) {
    const instance = await startService({ env })
    instance.child.stdout.removeAllListeners('data').on('data', hear)
    instance.child.once('exit', (code) => {
      if (instance.child.killed) return
      ownExits++
      console.error(`An instance ended by itself, with code ${code}:\n${instance.output().slice(-2000)}`)
    })
    return instance
  }
  const env = {
    DATABASE_URL: servers.url,
    RETENTION: `${RETENTION_SECONDS}s`,
    RETRY_SCHEDULE: Array(8).fill('200ms').join(),
    DELIVERY_TIMEOUT: '5s',
  }
  const instances: Service[] = await Promise.all([startInstance(env), startInstance(env)])

  async function kill(place: number) {
    await instances[place]!.stop('SIGKILL')
    instances[place] = await startInstance(instances[place]!.env)
  }

  async function fillDisk() {
    const [before, part] = [diskErrors, Buffer.alloc(2 ** 24)]
    try {
      for (;;) await appendFile(disk.ballast, part)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
    }
    await waitFor('the service to meet the full disk', () => diskErrors > before)
    await sleep(FULL_DISK_MS)
    disk.free()
  }

  return {
    instances,
    databasePid: () => server.pid(),
    databaseUrl: () => server.url,
    ownExits: () => ownExits,
    query: <Row extends pg.QueryResultRow>(sql: string) => query<Row>(server.url, sql),
    /** Calls with the platform's key, for a partner if one is named, until an instance answers. */
    call: (method: string, path: string, body?: unknown, partnerId?: string) =>
      retryCall(() => instances.map(({ url }) => url), method, path, body, undefined, {
        ...(partnerId && { 'x-whiteboard-partner': partnerId, 'idempotency-key': randomUUID() }),
      }),
    faults: {
      'kill the first': () => kill(0),
      'kill the second': () => kill(1),
      'kill both': () => Promise.all([kill(0), kill(1)]),
      'crash the database': () => server.crash().then(server.start),
      'fill the disk': fillDisk,
      'fail over': () => servers.failOver().then(() => (server = servers.standby)),
    },
    async remove() {
      await Promise.all(instances.map(({ remove }) => remove()))
      await servers.remove()
      disk.unmount()
    },
  }
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>
