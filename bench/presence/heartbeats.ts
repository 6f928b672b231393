import { startPostgres } from '@/e2e/support/postgres'
import { startService } from '@/e2e/support/service'
import { median, report, whole } from '../figures'
import { costOf, describeCpu, medianCost, newPerson, openSchools, type Cost } from './open-schools'

const LIVE = 10_000
const ROUNDS = 3
const MINUTE = 60_000

type Postgres = Awaited<ReturnType<typeof startPostgres>>

/** A service with that many live lessons. Each call of `minute` has all of them report once, and charges each a minute. */
async function startSide(postgres: Postgres, checkout?: string) {
  const service = await startService({ checkout, env: { DATABASE_URL: await postgres.createDatabase() } })
  service.child.stdout.removeAllListeners('data').resume()
  const schools = await openSchools(service)
  const rooms = Array.from({ length: LIVE }, () => [newPerson('teacher'), newPerson()])
  let at = Date.now() - 100 * MINUTE

  function minute(send: 'sendSingly' | 'sendInBatches') {
    at += MINUTE
    const reports = rooms.map((people, lesson) => schools.reportOf(lesson, people, at))
    return costOf(LIVE, [service.child.pid!, postgres.pid()], () => schools[send](reports))
  }
  // It starts the lessons, and warms the service.
  await minute('sendSingly')
  return { minute, stop: () => (schools.close(), service.remove()) }
}

function print(what: string, costs: Cost[]) {
  const cost = medianCost(costs)
  console.log(`${what}: ${whole(1e6 / cost.wall)} reports a second; ${describeCpu(cost)}`)
}

/** `BENCH_BASELINE` names the folder of a built checkout to compare with. Without it, singles of this one stand in. */
export async function benchHeartbeats() {
  const folder = process.env.BENCH_BASELINE
  const postgres = await startPostgres()
  const own = await startSide(postgres)
  const other = folder ? await startSide(postgres, folder) : undefined
  try {
    await own.minute('sendInBatches')
    const [baseline, singly, batched]: [Cost[], Cost[], Cost[]] = [[], [], []]
    for (let round = 0; round < ROUNDS; round++) {
      if (other) baseline.push(await other.minute('sendSingly'))
      singly.push(await own.minute('sendSingly'))
      const minutes: Cost[] = []
      while (minutes.length < 3) minutes.push(await own.minute('sendInBatches'))
      batched.push(medianCost(minutes))
    }
    if (other) print('the baseline, singly', baseline)
    print('singly', singly)
    print('in batches', batched)

    const [against, name] = other ? [baseline, "the baseline's single rate"] : [singly, 'the single rate']
    const times = (costs: Cost[]) => median(costs.map(({ wall }, round) => against[round]!.wall / wall))
    if (other) {
      report(`singly, ${times(singly).toFixed(2)} times ${name}`, 'no slower', times(singly) >= 1)
      report(`in batches, ${times(batched).toFixed(1)} times ${name}`, '6 times', times(batched) >= 6)
    } else console.log(`In batches, ${times(batched).toFixed(1)} times ${name}. The aims need BENCH_BASELINE.`)
  } finally {
    await Promise.all([own.stop(), other?.stop()])
    await postgres.remove()
  }
}
