import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findProgram } from '../set-up/needed-programs'
import { startPostgres } from './postgres'

/** For Vitest and Playwright alike: sets up what a run's tests share, and returns what removes it. */
export default async function setUp() {
  // From Node 22 on, the run's many processes then compile each module once between them.
  const compiled = (process.env.NODE_COMPILE_CACHE = mkdtempSync(join(tmpdir(), 'webhooks-compiled-')))
  // Every worker may have several services running, each with a full pool.
  const settings = { max_connections: '200' }
  const postgres = findProgram('postgres') ? await startPostgres({ fsync: false, settings }) : undefined
  if (postgres) process.env.TEST_POSTGRES_URL = postgres.url
  return async () => {
    await postgres?.remove()
    rmSync(compiled, { recursive: true, force: true, maxRetries: 10 })
  }
}
