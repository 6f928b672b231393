import { authorize, readRoot } from './connection'
import { createCaller } from './create-caller'
import { partnerCalls } from './partner-calls'
import { overFetch } from './transports'

export interface ClientOptions {
  /** The service's address. Defaults to `WB_API_URL`. */
  baseUrl?: string
  /** A partner's key, `wbk_...`. Defaults to `WB_API_KEY`. */
  apiKey?: string
}

export type WhiteboardClient = ReturnType<typeof partnerCalls>

/** The partner API. A call that the service refuses throws `WhiteboardApiError`. */
export function createClient({ baseUrl, apiKey = process.env.WB_API_KEY }: ClientOptions = {}): WhiteboardClient {
  const root = readRoot(baseUrl)
  const headers = authorize(apiKey, 'Set WB_API_KEY to an API key from the portal.')
  return partnerCalls(createCaller({ root, headers: () => headers, transport: overFetch }))
}
