import type { LessonMode, Person } from './resources'

/** The service's limits. */
const TEXT_LENGTH = 1024
export const PEOPLE_IN_A_REPORT = 1000

/** A number is taken as its digits. */
export type Id = string | number

export interface LessonOptions {
  partnerId: Id
  /** One for each booked lesson, not for each room or course. */
  lessonId: Id
  /** The school's own id of the lesson. */
  externalId?: Id | null
  /** `board` until it is set. */
  mode?: LessonMode
}

export interface Participant {
  id: Id
  role: string
  name: string
}

/** Tell it what happens as it happens. No method waits for the service, or throws because of it. */
export interface Lesson {
  readonly partnerId: string
  readonly lessonId: string
  /** Call it for each connection. A person with two tabs is in until both have left. */
  join(person: Participant): void
  /** Closes one of the person's connections. */
  leave(id: Id): void
  /** Replaces everyone, for a platform that has the whole list. Each entry is one connection. */
  setPeople(people: Participant[]): void
  /** `full` while there is video, else `board`. */
  setMode(mode: LessonMode): void
  /** Everyone has left. The lesson may be joined again. */
  end(): void
}

export function readId(name: string, id: unknown) {
  const text = typeof id === 'string' || typeof id === 'bigint' || Number.isFinite(id) ? String(id) : ''
  if (text && text.length <= TEXT_LENGTH) return text
  throw new TypeError(`${name} must be a number, or a string of 1 to ${TEXT_LENGTH} characters.`)
}

export function readMode(mode: unknown): LessonMode {
  const word = String(mode).trim().toLowerCase()
  if (word === 'full' || word === 'board') return word
  throw new TypeError("mode must be 'full' or 'board'.")
}

const readText = (text: unknown) => String(text ?? '').slice(0, TEXT_LENGTH)

/** One person's odd name must not get the whole lesson's reports refused, nor their other fields be sent. */
export const readPerson = ({ id, role, name }: Participant): Person => ({
  id: readId("A person's id", id),
  role: readText(role),
  name: readText(name),
})
