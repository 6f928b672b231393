import { z } from 'zod'

/** Every stable error code, with its HTTP status. */
export const problemStatuses = {
  invalid_json: 400,
  key_expired: 401,
  unauthorized: 401,
  forbidden: 403,
  foreign_origin: 403,
  second_factor_required: 403,
  last_admin: 403,
  last_owner: 403,
  not_found: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  account_exists: 409,
  balance_too_low: 409,
  balance_unmetered: 409,
  delivery_not_pending: 409,
  endpoint_deleted: 409,
  idempotency_conflict: 409,
  no_overlap: 409,
  no_mail_server: 409,
  partner_changed: 409,
  partner_exists: 409,
  refund_too_large: 409,
  rotation_in_progress: 409,
  session_overlaps: 409,
  set_up_expired: 409,
  length_required: 411,
  too_large: 413,
  unsupported_encoding: 415,
  code_required: 422,
  code_used: 422,
  credentials_required: 422,
  header_invalid: 422,
  invalid_request: 422,
  link_invalid: 422,
  password_too_common: 422,
  sample_needs_sandbox: 422,
  too_many_endpoints: 422,
  url_invalid: 422,
  url_not_https: 422,
  url_not_public: 422,
  url_shared_with_sandbox: 422,
  url_unresolvable: 422,
  wrong_code: 422,
  wrong_password: 422,
  rate_limited: 429,
  too_many_codes: 429,
  internal_error: 500,
  unavailable: 503,
} as const

export type ProblemCode = keyof typeof problemStatuses

/** The causes of a code that has several. The portal has a sentence for each. */
export type FaultReason =
  | 'no_scheme'
  | 'url_too_long'
  | 'unprintable'
  | 'bad_host'
  | 'bad_port'
  | 'unescaped_password'
  | 'colon_in_user'
  | 'our_resolver'
  | 'other_host'
  | 'nothing_stored'
  | 'authorization_twice'

/** Why an added event type is refused. The console has a sentence for each, which follows the field's name. */
export type TypeFaultReason =
  | 'built_in_type'
  | 'reserved_type'
  | 'too_many_types'
  | 'missing'
  | 'unknown_field'
  | 'wrong_type'
  | 'not_listed'
  | 'breaks_rule'
  | 'too_long'
  | 'too_many_kib'
  | 'too_many_kib_inlined'
  | 'too_many_values'
  | 'too_many_subschemas'
  | 'too_deep'
  | 'inexact_number'
  | 'forbidden_name'
  | 'outside_reference'
  | 'broken_reference'
  | 'recursive_schema'
  | 'not_a_schema'
  | 'unknown_keyword'
  | 'unknown_draft'
  | 'bad_pattern'
  | 'slow_pattern'
  | 'not_compiled'

const faultSchema = z.object({
  field: z.string().describe('The path of the field, such as `events[3].data.minutes`.'),
  code: z.string().describe('The kind of fault, such as `required`, `too_big` or `url_not_https`.'),
  reason: z.string().optional().describe('The exact cause, such as `bad_port`, where `code` has several.'),
  expected: z.string().optional().describe('The limit or rule that `reason` is about, such as `minLength: 3`.'),
  detail: z.string(),
  index: z.int().optional().describe('In a batch, the position of the event, from 0.'),
})

export const problemSchema = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(problemStatuses) as ProblemCode[]),
    detail: z.string(),
    errors: z.array(faultSchema).optional(),
  })
  .meta({ id: 'Problem' })

export type Fault = z.infer<typeof faultSchema>
export type ProblemBody = z.infer<typeof problemSchema>

/** A refusal that the caller should see. Any other error is a fault of ours. */
export class Problem extends Error {
  override readonly name = 'Problem'

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extra: { errors?: Fault[]; retryAfterSeconds?: number } = {},
  ) {
    super(detail)
  }

  /** A refusal whose `detail` names the first few faults. */
  static of(code: ProblemCode, errors: Fault[]) {
    const named = errors.slice(0, 3).map(({ field, detail }) => `${field}: ${detail}`)
    if (errors.length > named.length) named.push(`and ${errors.length - named.length} more`)
    return new Problem(code, named.join('; '), { errors })
  }
}

// The server and Next each load their own copy of this class, so `instanceof Problem` would miss.
export const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === 'Problem'

/** A path in a request as a fault names it, such as `events[3].data.minutes`. */
export const fieldName = (path: PropertyKey[]) =>
  path
    .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part).slice(0, 64)}`))
    .join('')
    .replace(/^\./, '') || 'body'

export const fieldProblem = (code: ProblemCode, field: string, detail: string, reason?: FaultReason) =>
  Problem.of(code, [{ field, code, reason, detail }])

export const typeProblem = (field: string, reason: TypeFaultReason, detail: string, expected?: string | number) =>
  Problem.of('invalid_request', [{ field, code: 'invalid_request', reason, expected: expected?.toString(), detail }])

export const notFound = (what: string, id: string | number) => new Problem('not_found', `There is no ${what} "${id}".`)
