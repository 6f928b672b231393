import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import { limits } from '@/lib/contract/limits'
import { Problem } from '@/lib/contract/problem'
import { perProcess } from '@/lib/system/runtime'

function limiter(name: string, points: number, seconds: number, detail: string) {
  const counts = perProcess(name, () => new RateLimiterMemory({ points, duration: seconds }))
  return (partnerId: string) =>
    counts()
      .consume(partnerId)
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        throw new Problem('rate_limited', detail, { retryAfterSeconds: Math.max(Math.ceil(msBeforeNext / 1000), 1) })
      })
}

const { callsPerSecond, testsPerMinute } = limits

export const limitCalls = limiter('calls', callsPerSecond, 1, `A partner may make ${callsPerSecond} calls a second.`)

export const limitTests = limiter(
  'tests',
  testsPerMinute,
  60,
  `A partner may run ${testsPerMinute} tests and checks a minute.`,
)
