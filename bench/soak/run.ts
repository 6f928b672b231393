// `npm run soak`: a long load under faults, and then an audit. See docs/performance.md.
import { setTimeout as sleep } from 'node:timers/promises'
import { waitFor } from '@/e2e/support/wait'
import { now, whole } from '../figures'
import { balanceBooks, KEEP_FAILED_ATTEMPTS } from './balance-books'
import { holdLessons } from './hold-lessons'
import { makeChanges } from './make-changes'
import { openSchools, type World } from './open-schools'
import { draw, EVENTS, LESSONS, SEED, SLICES } from './options'
import { publishEvents } from './publish-events'
import { startCluster, type Cluster } from './start-cluster'
import { startReceiver } from './start-receiver'
import { createTally, type School } from './tally'
import { watchLevels } from './watch-levels'

type Fault = keyof Cluster['faults']

/** The load waits while more is owed, so that a slower machine takes longer and holds no more. */
const MOST_OWED = 60_000
/** The end is given up on after this long with no arrival. */
const PATIENCE_MS = 120_000

const UNFINISHED = `
  SELECT 'a pending delivery' AS what WHERE EXISTS (SELECT FROM deliveries WHERE status = 'pending')
  UNION ALL SELECT 'an open session' WHERE EXISTS (SELECT FROM lesson_timers)
  UNION ALL SELECT 'an erased partner' WHERE EXISTS (SELECT FROM partners WHERE erased_at IS NOT NULL)`

const began = now()
const say = (text: string) => console.log(`${whole((now() - began) / 1000).padStart(4)} s  ${text}`)

/**
 * The slices at which faults strike. The last two quarters have the same ones, so that their costs compare, and spare
 * the first instance, so that a leak would show in it.
 */
function planFaults() {
  const early: Fault[] = ['kill the first', 'kill both', 'crash the database', 'fill the disk']
  early.sort((a, b) => draw(a, 1000) - draw(b, 1000))
  const late: Fault[] = ['kill the second', 'crash the database']
  const shares = [0.04, 0.12, 0.2, 0.28, 0.38, 0.55, 0.63, 0.8, 0.88]
  const faults: Fault[] = [...early, 'fail over', ...late, ...late]
  return new Map(faults.map((fault, place) => [Math.round(shares[place]! * SLICES), fault]))
}

async function runLoad(world: World, schools: School[], progress: { slice: number }, describe: () => string) {
  const { cluster, tally } = world
  const [faults, reportLessons] = [planFaults(), holdLessons(world, schools)]
  let striking: Promise<unknown> = Promise.resolve()

  async function strike(fault: Fault, slice: number) {
    // Soon after a slice begins, publishes, reports and attempts are all under way.
    await sleep(20 + draw(`strike ${slice}`, 150))
    say(fault)
    await cluster.faults[fault]()
  }

  for (let slice = 0; slice < SLICES; progress.slice = ++slice) {
    await waitFor('the backlog to shrink', () => tally.counts.owed < MOST_OWED, PATIENCE_MS)
    const fault = faults.get(slice)
    if (fault) {
      await striking
      // The load goes on meanwhile, so a fault that cannot be made must not wait to be noticed.
      striking = strike(fault, slice).catch(fail)
    }
    const reported = reportLessons(slice)
    const due = Math.ceil((EVENTS * (slice + 1)) / SLICES) - tally.counts.expected
    await Promise.all([reported, publishEvents(world, schools, Math.max(due, 0)), sleep(1000)])
    if ((slice + 1) % Math.ceil(SLICES / 20)) continue
    say(`${whole(tally.counts.expected)} events, ${whole(tally.counts.owed)} owed; ${describe()}`)
  }
  await striking
}

async function drain({ cluster, tally }: World) {
  for (let [taken, giveUpAt] = [-1, 0]; ; await sleep(1000)) {
    if (tally.counts.taken > taken) [taken, giveUpAt] = [tally.counts.taken, now() + PATIENCE_MS]
    const unfinished = await cluster.query<{ what: string }>(UNFINISHED)
    if (!unfinished.length) return
    if (now() > giveUpAt) return unfinished.forEach(({ what }) => tally.fault('unfinished', what))
  }
}

console.log(`${whole(EVENTS)} events and ${whole(LESSONS)} lessons, seed ${SEED}`)
const tally = createTally()
const world: World = { tally, cluster: await startCluster(), receiver: await startReceiver(tally) }
const progress = { slice: 0 }

/** It exits, since the calls under way would be retried for ever. */
async function fail(error: unknown) {
  console.error(error)
  await world.cluster.remove()
  process.exit(1)
}

const levels = watchLevels(world, () => progress.slice / SLICES)
try {
  await world.cluster.query(KEEP_FAILED_ATTEMPTS)
  const schools = await openSchools(world)
  const [changes] = await Promise.all([
    makeChanges(world, schools, () => progress.slice === SLICES),
    runLoad(world, schools, progress, levels.describe),
  ])
  say(`the load is over, with ${changes}`)
  await drain(world)
  say('balancing the books')
  await balanceBooks(world, schools)
  levels.judge()
} catch (error) {
  await fail(error)
}
await world.cluster.remove()
process.exit()
