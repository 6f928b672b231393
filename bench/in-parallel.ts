import { now } from './figures'

export const CALLERS = 50

export async function timed(work: () => Promise<unknown>) {
  const start = now()
  await work()
  return now() - start
}

export async function inParallel(count: number, work: (index: number) => Promise<unknown>, callers = CALLERS) {
  let next = 0
  const caller = async () => {
    while (next < count) await work(next++)
  }
  await Promise.all(Array.from({ length: callers }, caller))
}
