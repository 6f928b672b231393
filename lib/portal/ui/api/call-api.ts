import { PARTNER_HEADER } from '@/lib/contract/limits'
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

type Parts = { params?: Record<string, string | number>; query?: Record<string, unknown>; body?: unknown }

export async function callApi<R extends Route>(route: R, input: Input<R>, partnerId?: string): Promise<Output<R>> {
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
      headers: { 'content-type': 'application/json', ...(partnerId && { [PARTNER_HEADER]: partnerId }) },
      body: JSON.stringify(body),
    })
    const answer: unknown = response.status === 204 ? undefined : await response.json()
    if (response.ok) return answer as Output<R>
    problem = answer as ProblemBody
  } catch {
    throw new ApiError('network')
  }
  throw new ApiError(problem.code, problem.errors)
}
