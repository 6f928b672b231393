import fs from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'

/** @import { PGlite } from '@electric-sql/pglite' */
/** @import { NodeFS } from '@electric-sql/pglite/nodefs' */

/**
 * PGlite's file system has no fsync, so by default a power cut loses commits.
 * @param {NodeFS} fileSystem
 */
function addSyncing(fileSystem) {
  const init = fileSystem.init.bind(fileSystem)
  fileSystem.init = async (pg, options) => {
    const { emscriptenOpts } = await init(pg, options)
    emscriptenOpts.preRun?.push((module) => {
      // An inner detail of Emscripten, which is why PGlite's version is pinned.
      const nodeFs = Reflect.get(module, 'NODEFS')
      nodeFs.stream_ops.fsync = (/** @type {{ nfd: number }} */ stream) => {
        nodeFs.tryFSOperation(() => fs.fsyncSync(stream.nfd))
        return 0
      }
    })
    return { emscriptenOpts }
  }
  return fileSystem
}

const SETTINGS = [
  // Prisma reads every time as UTC.
  'TimeZone=UTC',
  'DateStyle=ISO',
  // The default method, fdatasync, does nothing here.
  'wal_sync_method=fsync',
  // A copy of the running database is repaired from the log, which must hold every change, and whole pages.
  'wal_level=replica',
  'full_page_writes=on',
  // ANALYZE holds up every query, so it takes a tenth of the usual sample.
  'default_statistics_target=10',
  // The default of 128 MB would stay in this process. The system caches the same pages, and can give them back.
  'shared_buffers=32MB',
  // What a vacuum takes is never given back either.
  'maintenance_work_mem=8MB',
]

/** The status with which PostgreSQL leaves its loop for an ordinary error. */
const QUERY_FAILED = 100

/**
 * PGlite swallows a FATAL or PANIC, such as a full disk causes, and would go on with a server that has ended.
 * @param {PGlite['Module']} server
 * @param {(error: unknown) => never} die
 */
function watchForDeath(server, die) {
  const step = server._PostgresMainLoopOnce
  server._PostgresMainLoopOnce = () => {
    try {
      step()
    } catch (error) {
      if (/** @type {{ status?: number }} */ (error).status === QUERY_FAILED) throw error
      die(error)
    }
  }
}

/**
 * Opens the database in `folder`, which must be locked. If it is `durable`, every commit is synced to disk.
 * @param {{ folder: string, packageName: string, durable: boolean }} options
 * @param {(cause: string) => never} die Ends the thread, once the database cannot go on.
 */
export async function openPglite({ folder, packageName, durable }, die) {
  /** @type {typeof import('@electric-sql/pglite')} */
  const { PGlite } = await import(packageName)
  /** @type {typeof import('@electric-sql/pglite/nodefs')} */
  const { NodeFS } = await import(`${packageName}/nodefs`)
  // A kill can leave this file empty, which PostgreSQL takes for another server that is just starting.
  fs.rmSync(join(folder, 'postmaster.pid'), { force: true })
  /** @type {string | undefined} */
  let lastWords
  const dieOf = (/** @type {unknown} */ error) => die(lastWords ?? inspect(error))
  const database = await PGlite.create({
    fs: addSyncing(new NodeFS(folder)),
    // -F turns syncing off.
    startParams: [
      ...PGlite.defaultStartParams.filter((word) => word !== '-F' || !durable),
      ...SETTINGS.flatMap((set) => ['-c', set]),
    ],
    onStderr(line) {
      lastWords ??= /^[^[]*\[\d+\] (?:FATAL|PANIC): +(.*)/.exec(line)?.[1]
      return false
    },
  }).catch(dieOf)
  watchForDeath(database.Module, dieOf)
  return database
}
