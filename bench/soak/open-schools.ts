import { LESSONS, SLICES } from './options'
import type { Cluster } from './start-cluster'
import type { Receiver } from './start-receiver'
import { newSchool, type Endpoint, type School, type Tally } from './tally'

const SCHOOLS = 40
/** About twice the rate at which a school's lessons start and end, so that any backlog presses on it. */
export const PACE = Math.ceil((4 * LESSONS) / SLICES / SCHOOLS)
export const AMPLE_SECONDS = 1e9
/** Over the hour at which `balance.low` fires, and less than any school uses. */
const SCANT_SECONDS = 3700

/** What the parts of the soak share. */
export interface World {
  cluster: Cluster
  receiver: Receiver
  tally: Tally
}

export async function addEndpoint(
  { cluster, receiver }: World,
  school: School,
  bit: number,
  settings: Endpoint['settings'] = {},
) {
  const endpoint: Endpoint = { id: '', school, bit, secrets: [], settings }
  const made = await cluster.call('POST', '/endpoints', { url: receiver.serve(endpoint), ...settings }, school.id)
  Object.assign(endpoint, { id: made.id, secrets: [made.secret] })
  if (bit) school.endpoints.push(endpoint)
  return endpoint
}

export async function addSchool({ cluster }: World, id: string) {
  await cluster.call('PUT', `/platform/partners/${id}`, { name: id })
  return newSchool(id)
}

/** Every fifth is ordered, and every tenth has a paced endpoint too. Some are unmetered, and some will run out. */
export async function openSchools(world: World) {
  const schools: School[] = []
  for (let number = 0; number < SCHOOLS; number++) {
    const school = await addSchool(world, `school-${number}`)
    await addEndpoint(world, school, 1, { ordered: number % 5 === 0 })
    if (number % 10 === 1) {
      const event_types = ['lesson.started', 'lesson.ended']
      await addEndpoint(world, school, 2, { max_per_second: PACE, ordered: number % 20 === 1, event_types })
    }
    const seconds = (school.paidSeconds = [AMPLE_SECONDS, AMPLE_SECONDS, SCANT_SECONDS, null][number % 4] ?? null)
    if (seconds) await world.cluster.call('PUT', `/platform/partners/${school.id}/balance`, { seconds })
    if (seconds === SCANT_SECONDS)
      for (const type of ['balance.low', 'balance.exhausted']) world.tally.expect(school, type, {})
    schools.push(school)
  }
  return schools
}
