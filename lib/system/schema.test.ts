import { expect, onTestFinished, test } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { db } from './database'
import { Prisma } from './generated/client'

// Migrations are written by hand, so nothing else would notice the two drifting apart.
test('the migrations make the tables and columns that the Prisma schema describes', async () => {
  const { pool, close } = await startRuntime()
  onTestFinished(close)
  const models = Object.values(Prisma.ModelName)
  for (const model of models) {
    const delegate = Reflect.get(db(), model[0]!.toLowerCase() + model.slice(1))
    await expect(delegate.findMany(), model).resolves.toBeInstanceOf(Array)
  }
  const { rows } = await pool.query(`
    SELECT count(DISTINCT table_name)::int AS tables, count(*)::int AS columns FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'`)
  const fields = models.flatMap((model) => Object.keys(Reflect.get(Prisma, `${model}ScalarFieldEnum`)))
  expect(rows).toEqual([{ tables: models.length, columns: fields.length }])
})
