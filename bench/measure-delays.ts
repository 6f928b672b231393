import { setTimeout as sleep } from 'node:timers/promises'
import { now, percentile } from './figures'
import type { Rig } from './start-rig'
import type { Sent } from './start-sink'

/**
 * The times from publish to arrival, for as long as `goesOn` says. It publishes without waiting for answers, so that
 * a stall counts for every event that it would meet.
 */
export async function measureDelays(rig: Rig, partnerId: string, pauseMs: number, goesOn: (sent: number) => boolean) {
  const calls: Promise<Sent>[] = []
  while (goesOn(calls.length)) {
    const start = now()
    calls.push(rig.publishOne(partnerId).then((id) => [id, start]))
    await sleep(pauseMs)
  }
  const delays = await rig.sink.delaysOf(await Promise.all(calls))
  return { p95: percentile(delays, 0.95), worst: Math.max(...delays), count: delays.length }
}
