export const LATE = Symbol('late')

/** What a promise comes to, or `LATE` after this long. */
export function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | typeof LATE> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.max(ms, 0), LATE)
    promise.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
