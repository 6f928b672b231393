import { perProcess } from '@/lib/system/runtime'

/**
 * How long a delivered attempt may wait to be recorded, when nothing waits for its slot. Those of one endpoint then share
 * the writes to its health and charts. A kill in that time has them sent again.
 */
const LONGEST_WAIT_MS = 250

const company = perProcess('recording company', () => ({
  waiting: [] as (() => void)[],
  timer: undefined as NodeJS.Timeout | undefined,
}))

/** Calls `join` when the next commit of deliveries is about to begin, or after a short time if none does. */
export function awaitCompany(join: () => void) {
  const state = company()
  state.waiting.push(join)
  state.timer ??= setTimeout(callCompany, LONGEST_WAIT_MS, state)
}

export function callCompany(state = company()) {
  clearTimeout(state.timer)
  state.timer = undefined
  for (const join of state.waiting.splice(0)) join()
}
