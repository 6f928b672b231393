/** The service answered with an error. `code` is stable; `message` names the field and the cause. */
export class WhiteboardApiError extends Error {
  override readonly name = 'WhiteboardApiError'

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}
