/** A request as the API needs it, whether it came through Next or straight from the server. */
export interface ApiRequest {
  header(name: string): string | undefined
  params: Record<string, unknown>
  query: URLSearchParams
  body(): NodeJS.ReadableStream | null
  /** Aborted when the client leaves. A hot route has none. */
  signal?: AbortSignal
}

export interface ApiAnswer {
  status: number
  headers: Record<string, string>
  body?: string
  /** In place of `body`. Only Next sends it, so a hot route has none. */
  stream?: ReadableStream<Uint8Array>
}

export const jsonAnswer = (status: number, value: unknown): ApiAnswer => ({
  status,
  headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
  body: JSON.stringify(value),
})

export const toResponse = ({ status, headers, body, stream }: ApiAnswer) =>
  new Response(stream ?? body, { status, headers })
