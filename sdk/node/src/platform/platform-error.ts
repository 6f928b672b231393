export type PlatformErrorCode =
  /** The queue is full, and reports or events are being dropped. */
  | 'queue_overflow'
  /** The service cannot be reached, or does not accept the key. Everything is kept and retried. */
  | 'retrying'
  /** The service refused a lesson's report, as for an unknown partner. */
  | 'report_refused'
  /** A lesson holds more people than a report does. Its time is still counted. */
  | 'too_many_people'
  /** This machine's clock is off. The service's is used instead. */
  | 'clock_skew'
  /** `onBalanceExhausted` threw. */
  | 'callback_failed'
  /** Something came after `close()`, or was still waiting when its time ran out. */
  | 'closed'

/** Trouble in the platform client's own work. `cause` has the underlying error, if there is one. */
export class WhiteboardPlatformError extends Error {
  override readonly name = 'WhiteboardPlatformError'

  constructor(
    readonly code: PlatformErrorCode,
    message: string,
    cause?: unknown,
  ) {
    super(message, cause === undefined ? {} : { cause })
  }
}

export type Warn = (error: WhiteboardPlatformError) => void

/** Runs the platform's own callback, whose failure must not stop the queue. */
export async function runCallback(callback: () => unknown, onFailure: (error: unknown) => void) {
  try {
    await callback()
  } catch (error) {
    onFailure(error)
  }
}
