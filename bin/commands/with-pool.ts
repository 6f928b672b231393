import type pg from 'pg'
import type { OpenPool } from '@/lib/system/create-pool'
import {
  hasEmbeddedDatabase,
  readEmbeddedDatabase,
  type ReadOptions,
} from '@/lib/system/embedded/start-embedded-database'
import { openPool, type Place } from '@/lib/system/open-pool'
import { StartupError } from '@/lib/system/startup-error'
import { root } from '../package-root'

type Work<Result> = (pool: pg.Pool) => Promise<Result>

export async function runOn<Result>({ pool, close }: OpenPool, work: Work<Result>) {
  try {
    return await work(pool)
  } finally {
    await close()
  }
}

/** A command run in the wrong folder must not make an empty database there. */
function refuseMissing({ dataDir, databaseUrl }: Place) {
  if (databaseUrl || hasEmbeddedDatabase(dataDir)) return
  throw new StartupError(`DATA_DIR ${dataDir} holds no database. Run this with the service's own settings.`)
}

export const withPool = async <Result>(place: Place, work: Work<Result>) => runOn(await openPool(root, place), work)

export function withExistingPool<Result>(place: Place, work: Work<Result>) {
  refuseMissing(place)
  return withPool(place, work)
}

/** For work that only reads. It upgrades nothing, and unless told otherwise the service may be running. */
export async function withSnapshot<Result>(place: Place, work: Work<Result>, options?: ReadOptions) {
  refuseMissing(place)
  if (place.databaseUrl) return withPool(place, work)
  return runOn(await readEmbeddedDatabase(root, place.dataDir, options), work)
}
