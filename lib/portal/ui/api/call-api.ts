import { IDEMPOTENCY_HEADER, PARTNER_HEADER } from '@/lib/contract/limits'
import { API_BASE } from '@/lib/contract/operation'
import type { Fault, ProblemBody, ProblemCode } from '@/lib/contract/problem'
import type { Input, Output, Route } from './routes'

export class ApiError extends Error {
  constructor(
    /** `network` when no answer of the service's came back: no connection, or a proxy's error page. */
    readonly code: ProblemCode | 'network',
    readonly faults: Fault[] = [],
  ) {
    super(code)
  }
}

export const isNotFound = (error: Error | null) => error instanceof ApiError && error.code === 'not_found'

type Parts = { params?: Record<string, string | number>; query?: Record<string, unknown>; body?: unknown }

type Context = { partnerId?: string; idempotencyKey?: string }

async function send<Answer>(
  route: Route,
  input: object,
  { partnerId, idempotencyKey }: Context,
  read: (response: Response) => Promise<Answer>,
) {
  const { params = {}, query = {}, body } = input as Parts
  const [method, template] = route.split(' ') as [string, string]
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(params[name])))
  const search = new URLSearchParams(
    Object.entries(query)
      .map(([name, value]) => [name, String(value ?? '')])
      .filter(([, value]) => value?.trim()),
  )

  let problem: ProblemBody
  try {
    const response = await fetch(`${API_BASE}${path}${search.size ? `?${search}` : ''}`, {
      method,
      headers: {
        'content-type': 'application/json',
        ...(partnerId && { [PARTNER_HEADER]: partnerId }),
        ...(idempotencyKey && { [IDEMPOTENCY_HEADER]: idempotencyKey }),
      },
      body: JSON.stringify(body),
    })
    if (response.ok) return await read(response)
    problem = (await response.json()) as ProblemBody
  } catch {
    throw new ApiError('network')
  }
  throw new ApiError(problem.code, problem.errors)
}

export const callApi = <R extends Route>(route: R, input: Input<R>, context: Context = {}) =>
  send(
    route,
    input,
    context,
    async (response) => (response.status === 204 ? undefined : await response.json()) as Output<R>,
  )

/** Not a plain link, which could not name the page's partner, and would save a refusal as if it were the file. */
export async function downloadFile<R extends Route>(route: R, input: Input<R>, partnerId?: string) {
  const link = await send(route, input, { partnerId }, async (response) =>
    Object.assign(document.createElement('a'), {
      download: /filename="(.*)"/.exec(response.headers.get('content-disposition') ?? '')?.[1],
      href: URL.createObjectURL(await response.blob()),
    }),
  )
  link.click()
  // A browser may read the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
