import { setTimeout as sleep } from 'node:timers/promises'
import { book, type Booking } from '@/e2e/support/books'
import { startRuntime } from '@/e2e/support/runtime'
import { median, now, percentile, report, residentMb, whole } from './figures'
import { withRig, type Rig } from './start-rig'

const SESSIONS = Number(process.env.BENCH_SESSIONS ?? 100_000)
const AT_ONCE = 5000

/** Books this many sessions in a month, through the ledger's own writer. */
async function fillMonth(partnerId: string, month: string, count: number) {
  const step = (27 * 86_400_000) / count
  for (let done = 0; done < count; done += AT_ONCE) {
    const bookings = Array.from({ length: Math.min(AT_ONCE, count - done) }, (_, index): Booking => {
      const number = done + index
      const at = Date.parse(month) + number * step
      return { at, kind: 'lesson', seconds: 1500 + (number % 2000), externalId: `algebra-9/${month}/${number}` }
    })
    await book(partnerId, bookings)
  }
}

type School = Awaited<ReturnType<Rig['service']['addPartner']>>

async function timeStatement({ api }: School, month: string, sessions: number) {
  const times = []
  for (let run = 0; run < 40; run++) {
    const start = now()
    const statement = await api.get(`/statements/${month}`)
    times.push(now() - start)
    if (statement.sessions !== sessions) throw new Error(`The statement has ${statement.sessions} sessions.`)
  }
  // The first calls load the route.
  return times.slice(5)
}

/** The service's peak memory during one download, which stalls for a second after its first bytes. */
async function download(rig: Rig, { key }: School, month: string, format: string) {
  const figures = { peak: 0, bytes: 0, ms: -now() - 1000 }
  const watch = setInterval(() => (figures.peak = Math.max(figures.peak, residentMb(rig.service.child.pid!))), 200)
  const url = `${rig.service.url}/api/v1/statements/${month}/export?format=${format}`
  const response = await fetch(url, { headers: { authorization: `Bearer ${key}` } })
  if (!response.ok) throw new Error(await response.text())
  const reader = response.body!.getReader()
  await sleep(1000)
  for (let part = await reader.read(); !part.done; part = await reader.read()) figures.bytes += part.value.length
  clearInterval(watch)
  return { ...figures, ms: figures.ms + now() }
}

/** A month's statement and its exports, for a school with no past and for one with a long past. */
export const benchStatements = () =>
  withRig('postgres', async (rig) => {
    const [small, large] = [await rig.service.addPartner(), await rig.service.addPartner()]
    const writer = await startRuntime({ env: { DATABASE_URL: rig.postgres!.url } })
    for (const { id } of [small, large]) await book(id, [{ at: 0, kind: 'set', seconds: 1e11 }])
    await fillMonth(small.id, '2025-12', SESSIONS / 5)
    for (const month of ['2025-11', '2025-12']) await fillMonth(large.id, month, SESSIONS)
    await writer.close()

    const few = median(await timeStatement(small, '2025-12', SESSIONS / 5))
    const many = await timeStatement(large, '2025-12', SESSIONS)
    report(
      `a statement of ${whole(SESSIONS)} sessions after as many more: ${median(many).toFixed(1)} ms, at worst ` +
        `${whole(percentile(many, 1))} ms; of ${whole(SESSIONS / 5)} with no past: ${few.toFixed(1)} ms`,
      'under 100 ms',
      percentile(many, 1) < 100,
    )

    for (const format of ['csv', 'xlsx']) {
      const short = await download(rig, small, '2025-12', format)
      const long = await download(rig, large, '2025-12', format)
      report(
        `${format}: ${whole(short.peak)} MB of memory for ${whole(SESSIONS / 5)} rows, ${whole(long.peak)} MB for ` +
          `${whole(SESSIONS)} (a file of ${whole(long.bytes / 1e6)} MB, in ${(long.ms / 1000).toFixed(1)} s)`,
        'within 1.2 times',
        long.peak <= 1.2 * short.peak,
      )
    }
  })
