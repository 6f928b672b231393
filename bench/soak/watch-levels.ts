import { cpuMs } from '@/e2e/support/cpu-time'
import { median, report, residentMb, whole } from '../figures'
import type { World } from './open-schools'
import { RETENTION_SECONDS, SLICES } from './options'

const EVERY_MS = 3000
const LEVEL = 1.2
/** A smaller table is judged only in the sum. */
const LARGE_MB = 20

/** The ledger is kept for good, and a lesson's state for at least 6 hours. */
const GROWING = ['ledger_entries', 'lessons', 'lesson_announcements']

const SIZES = `
  SELECT relname AS name, pg_total_relation_size(oid) / 1e6::float8 AS megabytes FROM pg_class
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'`

interface Sample {
  share: number
  cpuMs: number
  taken: number
  memoryMb: number
  tables: Map<string, number>
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)
const keptLevel = ({ tables }: Sample) => sum([...tables].map(([name, size]) => (GROWING.includes(name) ? 0 : size)))

/** Samples the costs as the load goes on. `shareDone` runs from 0 to 1. */
export function watchLevels({ cluster, tally }: World, shareDone: () => number) {
  const samples: Sample[] = []
  const cpuByProcess = new Map<number, number>()

  async function sample() {
    // A process that is killed keeps what it was last seen to have used.
    for (const pid of [...cluster.instances.map(({ child }) => child.pid!), cluster.databasePid()]) {
      cpuByProcess.set(pid, Math.max(cpuMs(pid), cpuByProcess.get(pid) ?? 0))
    }
    const used = { share: shareDone(), cpuMs: sum([...cpuByProcess.values()]), taken: tally.counts.taken }
    const memoryMb = residentMb(cluster.instances[0]!.child.pid!)
    const rows = await cluster.query<{ name: string; megabytes: number }>(SIZES)
    samples.push({ ...used, memoryMb, tables: new Map(rows.map(({ name, megabytes }) => [name, megabytes])) })
  }
  // There is no sample while the database or that instance is away.
  setInterval(() => sample().catch(() => {}), EVERY_MS).unref()

  function judge() {
    const quarters = [0.5, 0.75].map((from) => samples.filter(({ share }) => share >= from && share < from + 0.25))
    const isLongEnough = SLICES / 2 >= 3 * RETENTION_SECONDS
    if (!isLongEnough) console.log('This run is too short for retention to settle, so its levels are not judged.')

    function compare(what: string, unit: string, measure: (quarter: Sample[]) => number) {
      const [third, last] = quarters.map(measure) as [number, number]
      const figure = `${what}: ${whole(third)} ${unit} in the third quarter, ${whole(last)} in the last`
      if (isLongEnough) report(figure, `within ${LEVEL} times`, last <= LEVEL * third)
      else console.log(`      ${figure}`)
    }
    const medianOf = (read: (sample: Sample) => number) => (quarter: Sample[]) => median(quarter.map(read))
    const rise = (quarter: Sample[], part: 'cpuMs' | 'taken') => quarter.at(-1)![part] - quarter[0]![part]

    compare(
      'memory of the first instance',
      'MB',
      medianOf(({ memoryMb }) => memoryMb),
    )
    compare('CPU for a delivery', 'µs', (quarter) => (1000 * rise(quarter, 'cpuMs')) / rise(quarter, 'taken'))
    compare('all tables under retention', 'MB', medianOf(keptLevel))
    const { tables } = samples.at(-1)!
    for (const [name, megabytes] of tables) {
      if (megabytes >= LARGE_MB && !GROWING.includes(name))
        compare(
          name,
          'MB',
          medianOf((one) => one.tables.get(name)!),
        )
    }
    console.log(
      `      kept longer than this run: ${GROWING.map((name) => `${name} ${whole(tables.get(name)!)} MB`).join(', ')}`,
    )
  }

  return {
    describe() {
      const last = samples.at(-1)
      return last ? `${whole(last.memoryMb)} MB of memory, ${whole(keptLevel(last))} MB of tables` : ''
    },
    judge,
  }
}
