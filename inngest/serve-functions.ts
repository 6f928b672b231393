import type { Inngest, InngestFunction } from 'inngest'
import { serve } from 'inngest/edge'

const PATH = '/api/inngest'

/** Both directions of the link: Inngest's calls to us, and our telling it which functions we have and where. */
export function serveFunctions(client: Inngest, functions: InngestFunction.Any[], origin: string) {
  const options = { client, functions, serveOrigin: origin, servePath: PATH }
  const signedOnly = serve({ ...options, enableUnauthedSync: false })
  // No route leads to this one.
  const ownUse = serve({ ...options, enableUnauthedSync: true })

  return {
    answer: signedOnly,
    async sync() {
      const answer = await ownUse(
        new Request(origin + PATH, { method: 'PUT', headers: { host: new URL(origin).host } }),
      )
      if (!answer.ok) throw new Error(`Inngest did not take our functions: ${await answer.text()}`)
    },
  }
}
