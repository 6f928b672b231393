import type { Inngest, InngestFunction } from 'inngest'
import { serve } from 'inngest/edge'
import { z } from 'zod'
import { createClient, fetchInTime, type InngestSettings } from './create-client'

const PATH = '/api/inngest'
const LONGEST_REASON = 500

const verdict = z.object({ error: z.string().optional() })
const quiet = { debug() {}, info() {}, warn() {}, error() {} }

interface App {
  functions: InngestFunction.Any[]
  origin: string
}

const handlerOf = (client: Inngest, { functions, origin }: App, enableUnauthedSync: boolean) =>
  serve({ client, functions, serveOrigin: origin, servePath: PATH, enableUnauthedSync })

/** Answers Inngest's calls to us, if they are signed. */
export const serveFunctions = (client: Inngest, app: App) => handlerOf(client, app, false)

/**
 * Tells Inngest which functions we have, and where. If Inngest refuses, the error has its `status` and its words.
 * The SDK's own account will not do: it loses a reason that is not JSON, and passes an error that states no status.
 */
export async function registerFunctions(settings: InngestSettings, app: App) {
  let answered: Promise<Response> | undefined
  const client = createClient(settings, {
    logger: quiet,
    fetch: async (input, init) => (await (answered = fetchInTime(input, init))).clone(),
  })
  // No route leads to this handler.
  const request = new Request(app.origin + PATH, { method: 'PUT', headers: { host: new URL(app.origin).host } })
  const summary = await handlerOf(client, app, true)(request)
  if (!answered) throw new Error(await summary.text())

  const answer = await answered
  const copy = answer.clone()
  const { error } = await answer
    .json()
    .then(verdict.parse)
    .catch(async () => ({ error: await copy.text() }))
  if (answer.ok && summary.ok && !error) return
  const reason = (error || answer.statusText).trim().slice(0, LONGEST_REASON)
  throw Object.assign(new Error(`${answer.status} ${reason}`), { status: answer.status })
}
