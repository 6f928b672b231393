import { rmSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { root, spawnCommand, temporaryFolder, type Env } from './service'
import { createDatabase } from './postgres'
import { openPool } from '@/lib/system/open-pool'

export async function runCommand(args: string[], env: Env) {
  const { exited, output } = spawnCommand(args, env)
  return { code: await exited, output: output() }
}

export async function succeed(args: string[], env: Env) {
  const { code, output } = await runCommand(args, env)
  expect(code, output).toBe(0)
  return output
}

/** Expects a refusal in one line, and returns it. */
export async function refusal(args: string[], env: Env) {
  const { code, output } = await runCommand(args, env)
  expect({ code, output }).toEqual({ code: 1, output: expect.stringMatching(/^.+\n$/) })
  return output
}

export function scratchFolder() {
  const folder = temporaryFolder()
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** The settings of an installation that has never run. */
export const newPlace = async (database: 'postgres' | 'embedded') => ({
  DATA_DIR: scratchFolder(),
  DATABASE_URL: database === 'postgres' ? await createDatabase() : undefined,
})

/** Every row of every table as JSON text, read in a way that shares nothing with the commands. */
export async function readTables(env: Env) {
  const { pool, close } = await openPool(root, { dataDir: env.DATA_DIR!, databaseUrl: env.DATABASE_URL })
  const tables: Record<string, string[]> = {}
  const { rows: names } = await pool.query(
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`,
  )
  for (const { tablename } of names) {
    const [, { rows }] = await pool.query(`SET TimeZone = 'UTC'; SELECT to_jsonb(t)::text AS json FROM ${tablename} t`)
    tables[tablename] = rows.map(({ json }) => json).sort()
  }
  await close()
  return tables
}
