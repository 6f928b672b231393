import type { Attempt } from '@/lib/contract/deliveries'
import { formatTime } from '@/lib/contract/fields'
import type { Attempt as Row } from '@/lib/system/generated/client'
import { evidenceOf, type Trace } from '@/lib/webhooks/egress/outcome'
import { diagnose } from '@/sdk/node/src/diagnosis/diagnose'

/** The diagnosis is not stored, so old attempts get better advice as it improves. */
export function presentAttempt(row: Row): Attempt {
  const trace = (row.trace ?? {}) as Trace
  const { issuer, ...evidence } = evidenceOf(row.url, { ...row, trace })
  return {
    number: row.number,
    started_at: formatTime(row.startedAt),
    duration_ms: row.durationMs,
    signature: row.signature,
    ...evidence,
    timings: trace.timings ?? null,
    repeated_for: trace.repeated_for ?? [],
    diagnosis: diagnose({ ...evidence, issuer }),
  }
}
