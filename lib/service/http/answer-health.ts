import { checkDatabase } from '@/lib/system/check-database'
import { runtime } from '@/lib/system/runtime'
import { jsonAnswer } from './exchange'

export async function answerHealth() {
  const { engine } = runtime()
  const database = await checkDatabase()
  const fallback = engine.fallback?.() ?? undefined
  if (database === 'ok' && engine.isAlive()) return jsonAnswer(200, { status: 'ok', engine: engine.name, fallback })
  return jsonAnswer(503, { status: database === 'ok' ? 'engine_stopped' : database, engine: engine.name })
}
