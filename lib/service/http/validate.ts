import type { z } from 'zod'
import { limits } from '@/lib/contract/limits'
import { fieldName, fieldProblem, Problem, type Fault } from '@/lib/contract/problem'

const MOST_FAULTS = 10 * limits.listItems

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const { path } = issue
  const index = typeof path[1] === 'number' ? path[1] : undefined
  if (issue.code === 'unrecognized_keys') {
    const fault = { code: 'unknown_field', detail: 'is not a known field', index }
    return issue.keys.map((key) => ({ field: fieldName([...path, key]), ...fault }))
  }
  if (issue.message === 'is required')
    return [{ field: fieldName(path), code: 'required', detail: issue.message, index }]
  const reason = issue.code === 'custom' ? (issue.params?.reason as string | undefined) : undefined
  return [{ field: fieldName(path), code: issue.code, reason, detail: issue.message, index }]
}

const context = { error: ({ input }: { input?: unknown }) => (input === undefined ? 'is required' : undefined) }

/** The clean value, or else its faults. `at` is where the value stands in the request. */
export function tryValidating(schema: z.ZodType, value: unknown, at: PropertyKey[] = []) {
  const { data, error } = schema.safeParse(value, context)
  return { data, faults: error?.issues.flatMap((issue) => faultsOf({ ...issue, path: [...at, ...issue.path] })) }
}

export const invalidRequest = (faults: Fault[]) => Problem.of('invalid_request', faults.slice(0, MOST_FAULTS))

/** Returns the clean value, or throws a 422 that names every bad field. */
export function validate(schema: z.ZodType, value: unknown) {
  const { data, faults } = tryValidating(schema, value)
  if (faults) throw invalidRequest(faults)
  return data
}

/** A parameter with no value counts as absent, as forms and templates send it. */
export function queryValues(query: URLSearchParams) {
  const values = new Map<string, string>()
  for (const [name, value] of query) {
    if (!value.trim()) continue
    if (values.has(name)) throw fieldProblem('invalid_request', name, 'may be given only once')
    values.set(name, value)
  }
  return Object.fromEntries(values)
}
