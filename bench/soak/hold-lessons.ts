import { inParallel } from '../in-parallel'
import type { World } from './open-schools'
import { draw, LESSONS, SLICES } from './options'
import type { School, Tally } from './tally'

/** Each takes a slice. The last two show the lesson empty. */
const REPORTS = 12
const BATCH = 500
const IDLE_SECONDS = 300
/** Yesterday's lessons are replayed, so what they count cannot depend on how long a fault lasts. */
const START = Math.floor(Date.now() / 1000) - 86_400

const spell = (second: number) => new Date(second * 1000).toISOString().replace('.000Z', '+00:00')

/** Makes up a lesson, tells the tally what the published rules make of it, and returns its reports. */
function planLesson(number: number, school: School, tally: Tally) {
  const names = { lesson_id: `lesson-${number}`, external_id: school.id }
  const choose = (what: string, limit: number) => draw(`lesson ${number} ${what}`, limit)
  // A few lessons have so many pass through that their states are trimmed.
  const isBusy = choose('busy', 100) === 0
  const reports: object[] = []
  const joined = new Set<string>()
  const startedAt = START + choose('start', 3600)
  let [at, counted, hadVideo, room] = [startedAt, 0, false, ['teacher', 'pupil']]

  function report(mode: string) {
    const people = room.map((name) => ({ id: name, role: 'student', name }))
    reports.push({ partner_id: school.id, ...names, mode, people, at: spell(at) })
  }

  for (let step = 0; step < REPORTS - 2; step++) {
    if (step && (isBusy || choose(`change ${step}`, 5) === 0)) {
      const pupils = Array.from({ length: choose(`size ${step}`, isBusy ? 10 : 3) }, (_, seat) =>
        choose(`seat ${step} ${seat}`, isBusy ? 30 : 3),
      )
      room = ['teacher', ...new Set(pupils.map((pupil) => `pupil ${pupil}`))]
    }
    for (const name of room) joined.add(name)
    const [isVideo, gap] = [choose(`video ${step}`, 15) === 0, 1 + choose(`gap ${step}`, 100)]
    report(isVideo ? 'full' : 'board')
    if (room.length > 1) [counted, hadVideo] = [counted + gap, hadVideo || isVideo]
    at += gap
  }
  const times = { started_at: spell(startedAt), ended_at: spell(at) }
  room = []
  report('board')
  // A second short of the idle time, it is left to the ending job. That waits out outages, so the last lessons are not.
  at += IDLE_SECONDS - (number < 0.75 * LESSONS ? choose('ended by', 2) : 0)
  report('board')

  for (const name of joined) tally.expect(school, 'participant.joined', { ...names, role: 'student', name })
  tally.expect(school, 'lesson.started', { ...names, ...times, ended_at: null, minutes: 0 })
  const bill = { minutes: Math.ceil(counted / 60), mode: hadVideo ? 'full' : 'board' }
  tally.expect(school, 'lesson.ended', { ...names, ...times, ...bill })
  school.lessons.set(names.lesson_id, counted)
  return reports
}

/** Returns the function that starts a slice's new lessons, and has every live one report once. */
export function holdLessons({ cluster, tally }: World, schools: School[]) {
  let live: object[][] = []
  let started = 0

  async function sendOne(report: object) {
    const { partner_id, lesson_id, ...body } = report as { partner_id: string; lesson_id: string }
    await cluster.call('PUT', `/platform/partners/${partner_id}/lessons/${lesson_id}/presence`, body)
  }
  async function sendBatch(reports: object[]) {
    const { results } = await cluster.call('POST', '/platform/presence', { reports })
    for (const { error } of results) if (error) throw new Error(`A report was refused: ${JSON.stringify(error)}`)
  }

  return async (slice: number) => {
    const due = LESSONS * Math.min(1, (slice + 1) / (SLICES - REPORTS + 1))
    for (; started < due; started++) live.push(planLesson(started, schools[started % schools.length]!, tally))
    const reports = live.map((left) => left.shift()!)
    live = live.filter((left) => left.length)
    const singles = reports.splice(draw(`singles ${slice}`, reports.length), 10)
    await Promise.all([
      ...singles.map(sendOne),
      inParallel(
        Math.ceil(reports.length / BATCH),
        (place) => sendBatch(reports.slice(place * BATCH, (place + 1) * BATCH)),
        2,
      ),
    ])
  }
}
