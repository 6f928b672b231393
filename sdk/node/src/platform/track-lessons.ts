import { elapsed } from './create-clock'
import { readId, readMode, readPerson, type Lesson, type LessonOptions } from './lesson'
import { LessonReporter, type Surroundings } from './lesson-reporter'
import { WhiteboardPlatformError } from './platform-error'
import type { Person } from './resources'

/** An empty lesson keeps its mode and its clock this long, for a caller that holds no `Lesson`. */
const REMEMBER_EMPTY_MS = 3_600_000

interface Tracked {
  key: string
  reporter: LessonReporter
  lesson: Lesson
  present: Map<string, { person: Person; connections: number }>
  touchedAt: number
}

/** Keeps who is in each lesson, reports every change, and sends the heartbeats. */
export function trackLessons(around: Surroundings, heartbeatMs: () => number) {
  // Both are in the order of `touchedAt`, so what is due is always at the front.
  const occupied = new Map<string, Tracked>()
  const empty = new Map<string, Tracked>()
  let timer: NodeJS.Timeout | undefined
  let closed = false

  function touch(tracked: Tracked) {
    occupied.delete(tracked.key)
    empty.delete(tracked.key)
    tracked.touchedAt = elapsed()
    ;(tracked.present.size ? occupied : empty).set(tracked.key, tracked)
    timer ??= nextBeat()
  }

  // Heartbeats alone keep no process alive. What is queued does.
  const nextBeat = () => setTimeout(beat, Math.min(heartbeatMs() / 4, 250)).unref()

  function beat() {
    const now = elapsed()
    for (const tracked of occupied.values()) {
      if (now - tracked.touchedAt < heartbeatMs()) break
      tracked.reporter.report()
      touch(tracked)
    }
    for (const { key, touchedAt } of empty.values()) {
      if (now - touchedAt < REMEMBER_EMPTY_MS) break
      empty.delete(key)
    }
    timer = occupied.size || empty.size ? nextBeat() : undefined
  }

  function changed(tracked: Tracked, how: { came?: boolean; left?: boolean }) {
    tracked.reporter.setPeople([...tracked.present.values()].map(({ person }) => person))
    tracked.reporter.report(how)
    touch(tracked)
  }

  /** True if this is the person's first connection. */
  function connect({ present }: Pick<Tracked, 'present'>, person: Person) {
    const connections = (present.get(person.id)?.connections ?? 0) + 1
    present.set(person.id, { person, connections })
    return connections === 1
  }

  function replacePeople(tracked: Tracked, people: Person[]) {
    const before = tracked.present
    tracked.present = new Map()
    for (const person of people) connect(tracked, person)
    const came = people.some(({ id }) => !before.has(id))
    const left = [...before.keys()].some((id) => !tracked.present.has(id))
    if (came || left) changed(tracked, { came, left })
  }

  function refusesPeople() {
    if (closed) around.warn(new WhiteboardPlatformError('closed', 'Someone joined after close(), and is not counted.'))
    return closed
  }

  const find = (key: string) => occupied.get(key) ?? empty.get(key)

  function open(key: string, partnerId: string, lessonId: string) {
    // The caller may hold a lesson for longer than it is remembered here, and may have asked for it again since.
    function current() {
      if (find(key)) return find(key)!
      own.reporter.origin = around.clock.origin
      touch(own)
      return own
    }
    const lesson: Lesson = {
      partnerId,
      lessonId,
      join(given) {
        const person = readPerson(given)
        if (!refusesPeople() && connect(current(), person)) changed(current(), { came: true })
      },
      leave(given) {
        const [id, tracked] = [readId("A person's id", given), current()]
        const entry = tracked.present.get(id)
        if (!entry || --entry.connections > 0) return
        tracked.present.delete(id)
        changed(tracked, { left: true })
      },
      setPeople(given) {
        const people = given.map(readPerson)
        if (!people.length || !refusesPeople()) replacePeople(current(), people)
      },
      setMode(given) {
        const [mode, tracked] = [readMode(given), current()]
        if (mode === tracked.reporter.mode) return
        tracked.reporter.mode = mode
        if (tracked.present.size) tracked.reporter.report()
        touch(tracked)
      },
      end: () => lesson.setPeople([]),
    }
    const reporter = new LessonReporter(partnerId, lessonId, around)
    const own: Tracked = { key, reporter, lesson, present: new Map(), touchedAt: 0 }
    return current()
  }

  return {
    lesson({ externalId, mode, ...ids }: LessonOptions) {
      const [partnerId, lessonId] = [readId('partnerId', ids.partnerId).trim(), readId('lessonId', ids.lessonId)]
      const key = JSON.stringify([partnerId, lessonId])
      const { lesson, reporter } = find(key) ?? open(key, partnerId, lessonId)
      if (externalId || externalId === 0) reporter.externalId = readId('externalId', externalId)
      if (mode) lesson.setMode(mode)
      return lesson
    },
    occupied: () => [...occupied.values()],
    /** Sends each occupied lesson's last report: an empty one, unless another process takes the lessons over. */
    close(handOver: boolean) {
      closed = true
      for (const tracked of [...occupied.values()]) {
        if (handOver) tracked.reporter.report()
        else replacePeople(tracked, [])
        tracked.present.clear()
      }
      occupied.clear()
      empty.clear()
    },
  }
}
