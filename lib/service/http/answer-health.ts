import { setTimeout as sleep } from 'node:timers/promises'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { INTAKE, workAs } from '@/lib/system/work'
import { jsonAnswer } from './exchange'

const PATIENCE_MS = 5000

export async function answerHealth() {
  const { engine } = runtime()
  const databaseAnswers = await Promise.race([
    workAs({ ...INTAKE, periodic: true }, () => db().$queryRaw`SELECT 1`).then(Boolean, () => false),
    sleep(PATIENCE_MS, false, { ref: false }),
  ])
  const fallback = engine.fallback?.() ?? undefined
  if (databaseAnswers && engine.isAlive()) return jsonAnswer(200, { status: 'ok', engine: engine.name, fallback })
  return jsonAnswer(503, { status: databaseAnswers ? 'engine_stopped' : 'database_away', engine: engine.name })
}
