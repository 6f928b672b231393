import { WhiteboardApiError } from '../api/api-error'
import { elapsed, type Clock } from './create-clock'
import { PEOPLE_IN_A_REPORT } from './lesson'
import { WhiteboardPlatformError, type Warn } from './platform-error'
import type { QueuedReport, ReportQueue } from './queue-reports'
import type { LessonMode, Person, ReportOutcome } from './resources'

export interface Surroundings {
  queue: ReportQueue
  clock: Clock
  warn: Warn
  onOutcome(lesson: LessonReporter, outcome: ReportOutcome): void
}

/** A class, since an outage queues hundreds of thousands. A heartbeat shares its `people` with the report before. */
class Report implements QueuedReport {
  /** Once it may have reached the service, it must not change. */
  sent = false
  origin = 0

  constructor(
    readonly lesson: LessonReporter,
    /** By `elapsed()`. */
    public time: number,
    public mode: LessonMode,
    public people: Person[],
    public hasNewcomer: boolean,
  ) {}

  serialize() {
    const { partnerId: partner_id, lessonId: lesson_id, externalId: external_id, origin } = this.lesson
    this.sent = true
    this.origin = origin
    const at = new Date(origin + this.time)
    return JSON.stringify({ partner_id, lesson_id, external_id, mode: this.mode, people: this.people, at })
  }

  accept(outcome: ReportOutcome) {
    this.lesson.accepted(outcome)
  }

  refuse(error: Error) {
    return this.lesson.refused(this, error)
  }
}

/** Turns one lesson's changes into stamped reports. */
export class LessonReporter {
  externalId: string | null = null
  mode: LessonMode = 'board'
  people: Person[] = []
  /** How often it has gone from empty to occupied. */
  openings = 0
  /** The clock's origin when the lesson opened. It keeps that, so that correcting the clock changes no duration. */
  origin: number
  private last?: Report
  private warnedOf?: string
  private warnedOfCrowd = false

  constructor(
    readonly partnerId: string,
    readonly lessonId: string,
    private readonly around: Surroundings,
  ) {
    this.origin = around.clock.origin
  }

  setPeople(people: Person[]) {
    if (people.length && !this.people.length) this.openings++
    this.people = people.slice(0, PEOPLE_IN_A_REPORT)
    if (people.length <= PEOPLE_IN_A_REPORT || this.warnedOfCrowd) return
    this.warnedOfCrowd = true
    const message = `${this.describe()} has over ${PEOPLE_IN_A_REPORT} people. Only the first are reported.`
    this.around.warn(new WhiteboardPlatformError('too_many_people', message))
  }

  /** Queues the lesson as it is now. */
  report({ came = false, left = false } = {}) {
    const { last, mode, people } = this
    // Time is counted between whole seconds, so changes within one need a single report, unless it hid a visit.
    const second = (time: number) => Math.floor((this.origin + time) / 1000)
    const now = elapsed()
    if (last && !last.sent && second(last.time) === second(now) && !(left && last.hasNewcomer)) {
      Object.assign(last, { time: Math.max(now, last.time), mode, people, hasNewcomer: last.hasNewcomer || came })
      return
    }
    // With no two stamps alike, a batch that is sent twice cannot undo a change.
    const report = new Report(this, Math.max(now, (last?.time ?? -Infinity) + 1), mode, people, came)
    // A full queue still takes the report that stops the counting, so that no school pays for an overflow.
    const stopsCounting = (last?.people.length ?? 0) >= 2 && people.length < 2
    if (this.around.queue.add(report, stopsCounting)) this.last = report
  }

  accepted(outcome: ReportOutcome) {
    this.warnedOf = undefined
    this.around.onOutcome(this, outcome)
  }

  refused(report: Report, error: Error) {
    // The queue has its own warnings.
    if (!(error instanceof WhiteboardApiError)) return false
    const { clock, warn } = this.around
    if (error.errors.some(({ field }) => field === 'at') && report.origin > clock.origin) {
      this.origin = clock.origin
      return true
    }
    if (this.warnedOf !== error.code) {
      this.warnedOf = error.code
      warn(new WhiteboardPlatformError('report_refused', `${this.describe()} is not counted. ${error.message}`, error))
    }
    return false
  }

  private describe() {
    return `Lesson ${JSON.stringify(this.lessonId)} of ${JSON.stringify(this.partnerId)}`
  }
}
