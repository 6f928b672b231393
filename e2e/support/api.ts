import { randomUUID } from 'node:crypto'
import { assertDocumented } from './openapi'

/** Calls /api/v1 with a key or other headers. Every answer is checked against the OpenAPI document. */
export function apiClient(serviceUrl: string, credentials: string | Record<string, string> = {}) {
  const given = typeof credentials === 'string' ? { authorization: `Bearer ${credentials}` } : credentials

  /** A string or bytes go as they are, and anything else as JSON. */
  async function call(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(`${serviceUrl}/api/v1${path}`, {
      method,
      headers: { 'content-type': 'application/json', ...given, ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    })
    const text = await response.text()
    const isJson = text && !response.headers.has('content-disposition')
    const answer = { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text }
    await assertDocumented(serviceUrl, method, path, answer)
    return answer
  }

  /** Returns the body, and throws unless the call succeeded. */
  const succeeding = (method: string) => async (path: string, body?: unknown) => {
    const answer = await call(method, path, body)
    if (answer.status >= 300) throw new Error(`${method} ${path} gave ${answer.status}: ${answer.text}`)
    return answer.body
  }

  return {
    call,
    get: succeeding('GET'),
    post: succeeding('POST'),
    put: succeeding('PUT'),
    patch: succeeding('PATCH'),
    delete: succeeding('DELETE'),
  }
}

export type ApiClient = ReturnType<typeof apiClient>

/** What the platform publishes when someone joins. */
export const joined = (partnerId: string, data: object = {}) => ({
  partner_id: partnerId,
  type: 'participant.joined',
  data: { lesson_id: 'lesson-1', external_id: 'algebra-9/week-4', role: 'student', name: 'Маша', ...data },
  idempotency_key: randomUUID(),
})

/** Makes a partner with an API key. */
export async function addPartner(serviceUrl: string, platform: ApiClient, id = `school-${randomUUID().slice(0, 8)}`) {
  await platform.put(`/platform/partners/${id}`, { name: 'Школа № 1' })
  const { key } = await platform.post(`/platform/partners/${id}/api-keys`)
  return {
    id,
    key: key as string,
    api: apiClient(serviceUrl, key),
    publish: (data?: object) => platform.post('/platform/events', joined(id, data)),
    async publishMany(count: number) {
      const events = Array.from({ length: count }, () => joined(id))
      return (await platform.post('/platform/events/batch', { events })).events
    },
  }
}

export type TestPartner = Awaited<ReturnType<typeof addPartner>>
