import fs from 'node:fs'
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

/**
 * Opens the database in `folder`, with every commit synced to disk.
 * @param {string} folder
 */
export function openPglite(folder) {
  // -F turns syncing off, and the default method, fdatasync, does nothing here.
  const startParams = [...PGlite.defaultStartParams.filter((word) => word !== '-F'), '-c', 'wal_sync_method=fsync']
  return PGlite.create({ fs: new SyncingFileSystem(folder), startParams })
}
