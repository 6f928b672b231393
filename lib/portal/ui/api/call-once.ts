import { nanoid } from 'nanoid'
import { ApiError } from './call-api'

/** After these, the service may or may not have done what was asked. */
const isInDoubt = (error: unknown) =>
  error instanceof ApiError && ['network', 'unavailable', 'internal_error'].includes(error.code)

/**
 * Makes a person's repeats harmless. The same call joins one that is under way,
 * and for `repeatMs` after a lost answer it carries the same idempotency key.
 */
export function createCallOnce<Answer>(repeatMs: number) {
  const unanswered = new Map<string, { key: string; underWay?: Promise<Answer>; lostAt?: number }>()
  return (request: unknown, call: (key: string) => Promise<Answer>) => {
    const name = JSON.stringify(request)
    const earlier = unanswered.get(name)
    if (earlier?.underWay) return earlier.underWay
    const key = earlier?.lostAt && Date.now() - earlier.lostAt < repeatMs ? earlier.key : nanoid()
    const underWay = call(key)
    unanswered.set(name, { key, underWay })
    underWay.then(
      () => unanswered.delete(name),
      (error) => (isInDoubt(error) ? unanswered.set(name, { key, lostAt: Date.now() }) : unanswered.delete(name)),
    )
    return underWay
  }
}
