import fs from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { PGlite } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'

/** PGlite's file system has no fsync, so by default a power cut loses commits. */
class SyncingFileSystem extends NodeFS {
  /**
   * @override
   * @type {NodeFS['init']}
   */
  async init(pg, options) {
    const { emscriptenOpts } = await super.init(pg, options)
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
}

const SETTINGS = [
  // Prisma reads every time as UTC.
  'TimeZone=UTC',
  'DateStyle=ISO',
  // The default method, fdatasync, does nothing here.
  'wal_sync_method=fsync',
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
 * Opens the database in `folder`, with every commit synced to disk. The folder must be locked.
 * @param {string} folder
 * @param {(cause: string) => never} die Ends the thread, once the database cannot go on.
 */
export async function openPglite(folder, die) {
  // A kill can leave this file empty, which PostgreSQL takes for another server that is just starting.
  fs.rmSync(join(folder, 'postmaster.pid'), { force: true })
  /** @type {string | undefined} */
  let lastWords
  const dieOf = (/** @type {unknown} */ error) => die(lastWords ?? inspect(error))
  const database = await PGlite.create({
    fs: new SyncingFileSystem(folder),
    // -F turns syncing off.
    startParams: [
      ...PGlite.defaultStartParams.filter((word) => word !== '-F'),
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
