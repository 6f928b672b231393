/** Only `failed` makes the command fail: the service will not start, or some part of it will not work. */
export interface Finding {
  verdict: 'ok' | 'skipped' | 'warning' | 'failed'
  text: string
  fix?: string
}

export const ok = (text: string): Finding => ({ verdict: 'ok', text })
export const skipped = (text: string): Finding => ({ verdict: 'skipped', text })
export const warning = (text: string, fix?: string): Finding => ({ verdict: 'warning', text, fix })
export const failed = (text: string, fix?: string): Finding => ({ verdict: 'failed', text, fix })

/** A `StartupError` has its fix in its message. `fetch` keeps the telling part of a failure in `cause`. */
export function reasonOf(error: unknown): string {
  const { message, code, cause } = error as NodeJS.ErrnoException
  return message === 'fetch failed' ? reasonOf(cause) : message || String(code)
}
