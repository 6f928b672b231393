import { runProbes } from '../checks/run-probes'
import type { Target } from './forward'
import { post } from './post'

const UNSEEN =
  'Not visible from outside: whether you store an event before answering, handle a repeat only once, ' +
  'order by created_at, and compare signatures in constant time.'

export async function check({ url, secret }: Target): Promise<boolean> {
  const results = await runProbes((request) => post(url, request), [secret])
  for (const { name, passed, code, detail } of results) {
    const verdict = passed ? 'pass' : code === 'skipped' ? 'skip' : 'FAIL'
    console.log(`${verdict}  ${name.padEnd(12)} ${detail}`)
  }
  console.log(`\n${UNSEEN}`)
  return results.every((result) => result.passed)
}
