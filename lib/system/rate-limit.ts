import {
  RateLimiterMemory,
  RateLimiterPrisma,
  type RateLimiterAbstract,
  type RateLimiterRes,
} from 'rate-limiter-flexible'
import { isProblem, Problem } from '@/lib/contract/problem'
import { db } from './database'
import { perProcess } from './runtime'
import { hashToken } from './tokens'

interface Limit {
  /** Apart from every other limit's. */
  name: string
  times: number
  seconds: number
  /** For the refusal, which is 429 unless `code` says otherwise. */
  detail: string
  code?: 'rate_limited' | 'too_many_codes' | 'unavailable'
}

function refusal({ detail, code = 'rate_limited' }: Limit, { msBeforeNext }: RateLimiterRes) {
  return new Problem(code, detail, { retryAfterSeconds: Math.max(Math.ceil(msBeforeNext / 1000), 1) })
}

/** The library rejects with its verdict, or with its store's error. */
const consume = (limit: Limit, limiter: RateLimiterAbstract, key: string) =>
  limiter.consume(key).catch((verdict: RateLimiterRes | Error) => {
    throw 'msBeforeNext' in verdict ? refusal(limit, verdict) : verdict
  })

/** Counts in this instance's memory. The function counts one use by a key, and throws if that is one too many. */
export function instanceRateLimit(limit: Limit) {
  const limiter = perProcess(limit.name, () => new RateLimiterMemory({ points: limit.times, duration: limit.seconds }))
  return (key = '') => consume(limit, limiter(), key)
}

/** Counts in the database, so that instances share the count. Keys are stored hashed, since they may be addresses. */
export function sharedRateLimit(limit: Limit) {
  const limiter = () =>
    new RateLimiterPrisma({
      storeClient: db(),
      tableName: 'throttle',
      keyPrefix: '',
      clearExpiredByTimeout: false,
      points: limit.times,
      duration: limit.seconds,
    })
  const stored = (key: string) => hashToken(`${limit.name} ${key}`)
  return {
    /**
     * Counts a try before it is made, so that a burst cannot pass the limit. `admit` may still refuse it. A try that
     * comes once the limit is reached, or that `admit` refuses, writes nothing.
     */
    async count(key: string, admit?: () => Promise<unknown>) {
      const soFar = await limiter().get(stored(key))
      if (soFar && !soFar.remainingPoints) throw refusal(limit, soFar)
      await admit?.()
      await consume(limit, limiter(), stored(key))
    },
    /** Counts a use, and says whether it is within the limit. */
    allows: (key: string) =>
      consume(limit, limiter(), stored(key)).then(
        () => true,
        (error: unknown) => (isProblem(error) ? false : Promise.reject(error)),
      ),
    forget: (key: string) => limiter().delete(stored(key)),
  }
}
