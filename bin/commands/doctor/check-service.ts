import { z } from 'zod'
import { localUrl, type GivenSettings } from '@/lib/system/settings'
import { failed, ok, reasonOf, skipped, warning } from './finding'

/** Health itself waits 5 s for the database. */
const PATIENCE_MS = 10_000

const health = z.union([z.object({ status: z.string(), engine: z.string() }), z.object({ error: z.object() })])

export async function checkService({ host, port }: GivenSettings) {
  if (!port) return [skipped('PORT is 0, so its address is not known.')]
  const url = localUrl(host, port)
  let answer: Response
  try {
    answer = await fetch(`${url}/api/health`, { redirect: 'manual', signal: AbortSignal.timeout(PATIENCE_MS) })
  } catch (error) {
    const reason = reasonOf(error)
    if (reason.includes('ECONNREFUSED')) return [skipped(`It is not running at ${url}.`)]
    return [failed(`${url} gives no answer: ${reason}.`, 'Check HOST and PORT. If the service is there, restart it.')]
  }
  const { data } = health.safeParse(await answer.json().catch(() => null))
  if (!data) return [failed(`Another program answers at ${url}.`, 'Stop it, or set another PORT.')]
  if ('error' in data) return [warning(`It is starting or stopping at ${url}.`, 'Run this again in a minute.')]
  if (answer.ok) return [ok(`It is running at ${url}, on the ${data.engine} engine.`)]
  return [
    failed(`It runs at ${url}, and its health is ${data.status}.`, 'Mend any failure below, or else read its log.'),
  ]
}
