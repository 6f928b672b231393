import { existsSync } from 'node:fs'
import type pg from 'pg'
import { embeddedFolder } from '@/lib/system/embedded/start-embedded-database'
import { openPool } from '@/lib/system/open-pool'
import { StartupError } from '@/lib/system/startup-error'
import { root } from '../package-root'

interface Place {
  dataDir: string
  databaseUrl?: string
}

type Work<Result> = (pool: pg.Pool) => Promise<Result>

export async function withPool<Result>({ dataDir, databaseUrl }: Place, work: Work<Result>) {
  const { pool, close } = await openPool(root, { dataDir, databaseUrl })
  try {
    return await work(pool)
  } finally {
    await close()
  }
}

/** A command run in the wrong folder must not make an empty database there. */
export function withExistingPool<Result>(place: Place, work: Work<Result>) {
  if (!place.databaseUrl && !existsSync(embeddedFolder(place.dataDir))) {
    throw new StartupError(`DATA_DIR ${place.dataDir} holds no database. Run this with the service's own settings.`)
  }
  return withPool(place, work)
}
