import type { CheckResult } from '@/lib/contract/checks'

const DETAIL = 'Our own way out to the internet is not working. The endpoint may be fine: try again later.'

/** The result of a check that our proxy or resolver cut short. Any other error is thrown again. */
export function reportOwnFault(name: CheckResult['name'], error: unknown): CheckResult {
  if (!['ProxyFault', 'LookUpFault'].includes((error as Error).name)) throw error
  return { name, passed: false, detail: DETAIL, code: 'our_fault', values: {} }
}
