import type { CheckVerdict } from '@/lib/contract/check-verdicts'
import type { CheckResult } from '@/lib/contract/checks'

/** What an endpoint's check says of our signature. */
export function judgeSignature(results: CheckResult[]): CheckVerdict {
  const found = (code: CheckResult['code']) => results.some((result) => result.code === code)
  if (found('rejected')) return 'refuses'
  // Such a receiver would take a wrong secret too, so its 2xx says nothing of ours.
  if (found('forged_accepted')) return 'accepts_anything'
  // It takes the signature of a plain event, and would refuse that of a real one with a name in Cyrillic.
  if (results.some(({ code, values }) => code === 'body_parsed' && Number(values.status) < 500)) return 'refuses'
  return found('accepted') ? 'accepts' : 'unclear'
}
