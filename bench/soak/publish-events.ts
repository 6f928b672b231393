import { inParallel } from '../in-parallel'
import type { World } from './open-schools'
import { pick } from './options'
import type { School } from './tally'

const BATCH = 400
const SINGLY_ONE_IN = 40
/** So many events in a row, over all schools, share a lesson's name. That gives each school lines of about five. */
const EVENTS_TO_A_NAME = 200

/** Publishes so many events to these schools, most of them in batches, and resolves once all are accepted. */
export async function publishEvents({ cluster, tally }: World, schools: School[], count: number) {
  const events = Array.from({ length: count }, () => {
    const [number, type] = [tally.counts.expected, 'participant.joined']
    const school = pick(`school of ${number}`, schools)
    const lesson_id = `published-${Math.floor(number / EVENTS_TO_A_NAME)}`
    const data = { lesson_id, external_id: school.id, role: 'student', name: `Маша ${number}` }
    const sent = { partner_id: school.id, type, data, idempotency_key: String(number) }
    return { sent, expected: tally.expect(school, type, data) }
  })
  const singles = events.splice(0, count / SINGLY_ONE_IN)

  async function sendOne(place: number) {
    const { sent, expected } = singles[place]!
    tally.identify(expected, (await cluster.call('POST', '/platform/events', sent)).id)
  }
  async function sendBatch(place: number) {
    const batch = events.slice(place * BATCH, (place + 1) * BATCH)
    const answer = await cluster.call('POST', '/platform/events/batch', { events: batch.map(({ sent }) => sent) })
    batch.forEach(({ expected }, index) => tally.identify(expected, answer.events[index].id))
  }
  await Promise.all([inParallel(singles.length, sendOne), inParallel(Math.ceil(events.length / BATCH), sendBatch, 2)])
}
