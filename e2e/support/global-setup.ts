import { findProgram } from '../set-up/needed-programs'
import { startPostgres } from './postgres'

/** For Vitest and Playwright alike: starts the shared PostgreSQL server, and returns what removes it. */
export default async function setUp() {
  if (!findProgram('postgres')) return
  const postgres = await startPostgres({ fsync: false })
  process.env.TEST_POSTGRES_URL = postgres.url
  return postgres.remove
}
