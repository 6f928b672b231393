import { randomUUID } from 'node:crypto'
import { Agent } from 'node:http'
import { cpuMs } from '@/e2e/support/cpu-time'
import { PLATFORM_KEY, type Service } from '@/e2e/support/service'
import { createPlatformClient, type Person } from '@/sdk/node/src'
import { median } from '../figures'
import { inParallel, timed } from '../in-parallel'

const SCHOOLS = 100
const REPORTS_IN_A_BATCH = 1000
const BATCHES_AT_ONCE = 4

export const newPerson = (role = 'student'): Person => ({ id: randomUUID(), role, name: 'Маша' })

/** Metered schools on this service, and the ways to report their lessons, which are numbered. */
export async function openSchools(service: Service, ids?: string[]) {
  const agent = new Agent({ keepAlive: true })
  const platform = createPlatformClient({ baseUrl: service.url, apiKey: PLATFORM_KEY, agent })
  const partners = ids ?? Array.from({ length: SCHOOLS }, (_, number) => `school-${number}`)
  for (const id of partners) {
    await platform.partners.put(id, { name: id })
    await platform.balance.set(id, { seconds: 1e9 })
  }

  const reportOf = (lesson: number, people: Person[], at: number) => ({
    partner_id: partners[lesson % partners.length]!,
    lesson_id: `lesson-${lesson}`,
    external_id: `algebra-9/week-${lesson}`,
    mode: 'full' as const,
    people,
    at: new Date(at).toISOString(),
  })
  type Report = ReturnType<typeof reportOf>

  function expectApplied(outcome: object) {
    if (!('applied' in outcome && outcome.applied)) throw new Error(`Not applied: ${JSON.stringify(outcome)}`)
  }

  return {
    platform,
    reportOf,
    sendSingly: (reports: Report[], callers?: number) =>
      inParallel(reports.length, (index) => platform.presence.report(reports[index]!).then(expectApplied), callers),
    sendInBatches: (reports: Report[], callers = BATCHES_AT_ONCE) =>
      inParallel(
        Math.ceil(reports.length / REPORTS_IN_A_BATCH),
        async (index) => {
          const batch = reports.slice(index * REPORTS_IN_A_BATCH, (index + 1) * REPORTS_IN_A_BATCH)
          for (const outcome of (await platform.presence.reportBatch(batch)).results) expectApplied(outcome)
        },
        callers,
      ),
    close: () => agent.destroy(),
  }
}

export type Schools = Awaited<ReturnType<typeof openSchools>>

/** In microseconds for each unit of work. */
export type Cost = Record<'wall' | 'service' | 'database', number>

/** What `work` takes by the clock, and of the CPU of these two processes. */
export async function costOf(units: number, pids: [service: number, database: number], work: () => Promise<unknown>) {
  const before = pids.map(cpuMs)
  const wall = await timed(work)
  const [service, database] = pids.map((pid, place) => cpuMs(pid) - before[place]!) as [number, number]
  return { wall: (1000 * wall) / units, service: (1000 * service) / units, database: (1000 * database) / units }
}

export function medianCost(costs: Cost[]): Cost {
  const of = (part: keyof Cost) => median(costs.map((cost) => cost[part]))
  return { wall: of('wall'), service: of('service'), database: of('database') }
}

export const describeCpu = ({ service, database }: Cost) =>
  `CPU ${Math.round(service)} µs in the service, ${Math.round(database)} in the database`
