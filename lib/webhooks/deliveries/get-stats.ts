import { formatTime } from '@/lib/contract/fields'
import type { statsRanges } from '@/lib/contract/operations/deliveries'
import { db } from '@/lib/system/database'

type Range = (typeof statsRanges)[number]

const HOUR = 3600

const shapes: Record<Range, { step: number; steps: number }> = {
  '1h': { step: 60, steps: 60 },
  '24h': { step: HOUR, steps: 24 },
  '7d': { step: 6 * HOUR, steps: 28 },
  '30d': { step: 24 * HOUR, steps: 30 },
}

interface Sum {
  delivered: number | null
  failed: number | null
  totalMs: bigint | null
}

function tally(sums: Sum[]) {
  const add = (name: keyof Sum) => sums.reduce((total, sum) => total + Number(sum[name]), 0)
  const [delivered, failed] = [add('delivered'), add('failed')]
  return {
    delivered,
    failed,
    average_ms: delivered + failed ? Math.round(add('totalMs') / (delivered + failed)) : null,
  }
}

/** Attempts in equal steps, aligned to UTC. The last step is the present one. */
export async function getStats(partnerId: string, range: Range, endpointId?: string) {
  const { step, steps } = shapes[range]
  const stepMs = step * 1000
  const firstMs = (Math.floor(Date.now() / stepMs) - steps + 1) * stepMs
  const rows = await db().attemptCount.groupBy({
    by: 'start',
    where: {
      endpoint: { partnerId },
      endpointId,
      spanSeconds: Math.min(step, HOUR),
      start: { gte: new Date(firstMs) },
    },
    _sum: { delivered: true, failed: true, totalMs: true },
  })
  const data = Array.from({ length: steps }, (_, index) => {
    const inStep = rows.filter(({ start }) => Math.floor((start.getTime() - firstMs) / stepMs) === index)
    return { start: formatTime(new Date(firstMs + index * stepMs)), ...tally(inStep.map((row) => row._sum)) }
  })
  return { data, step_seconds: step, total: tally(rows.map((row) => row._sum)) }
}
