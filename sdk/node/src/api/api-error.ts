/** One bad field of a refused request. */
export interface Fault {
  field: string
  code: string
  /** The exact cause, where `code` has several. */
  reason?: string
  /** The limit or rule that `reason` is about. */
  expected?: string
  detail: string
  /** In a batch, the position of the item, from 0. */
  index?: number
}

/** The body of a refusal. */
export interface Problem {
  status: number
  code: string
  detail: string
  errors?: Fault[]
}

/** The service answered with an error. `code` is stable; `message` names the field and the cause. */
export class WhiteboardApiError extends Error {
  override readonly name = 'WhiteboardApiError'

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly errors: Fault[] = [],
    /** The answer's `Retry-After`. */
    readonly retryAfterMs?: number,
  ) {
    super(message)
  }
}
