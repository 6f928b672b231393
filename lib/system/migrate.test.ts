import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createDatabase } from '@/e2e/support/postgres'
import { root } from '@/e2e/support/service'
import { migrate, MIGRATION_LOCK, migrationNames } from './migrate'

test('a wait for the migration lock is logged and has a limit, and racing starts apply each migration once', async () => {
  const pool = new pg.Pool({ connectionString: await createDatabase() })
  const said = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => pool.end())
  const holder = await pool.connect()
  await holder.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`)
  const racing = Promise.all([migrate(root, pool), migrate(root, pool)])
  await expect(migrate(root, pool, undefined, 1200)).rejects.toThrow(/has held the migration lock for \d+ s/)
  await expect.poll(() => said).toHaveBeenCalledWith(expect.stringContaining('Waiting for another process'))

  await holder.query('COMMIT')
  holder.release()
  await racing
  const { rows } = await pool.query('SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1')
  expect(rows.map(({ name }) => name)).toEqual(migrationNames(root))
})
