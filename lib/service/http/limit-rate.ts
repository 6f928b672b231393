import { limits } from '@/lib/contract/limits'
import { instanceRateLimit } from '@/lib/system/rate-limit'

export const limitCalls = instanceRateLimit({
  name: 'calls',
  times: limits.callsPerSecond,
  seconds: 1,
  detail: `A partner may make ${limits.callsPerSecond} calls a second.`,
})

export const limitTests = instanceRateLimit({
  name: 'tests',
  times: limits.testsPerMinute,
  seconds: 60,
  detail: `A partner may run ${limits.testsPerMinute} tests and checks a minute.`,
})

export const limitExports = instanceRateLimit({
  name: 'exports',
  times: limits.exportsPerMinute,
  seconds: 60,
  detail: `A partner may download ${limits.exportsPerMinute} exports a minute.`,
})
