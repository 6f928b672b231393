import type { LessonMode, Person } from '@/lib/contract/lessons'

/** From this second of the lesson on, these seats are taken: T is the teacher, and 1 to 4 are pupils. */
type Scene = [second: number, seats: string, mode?: LessonMode]

export interface Booking {
  lessonId: string
  externalId: string
  reports: { at: Date; mode: LessonMode; people: Person[] }[]
}

const min = (minutes: number, seconds = 0) => minutes * 60 + seconds

// prettier-ignore
const plots = {
  plain: [[0, 'T'], [min(2, 10), 'T1'], [min(47, 10), 'T'], [min(48), '']],
  dropout: [[0, 'T'], [min(2), 'T1'], [min(23, 20), 'T'], [min(27, 5), 'T1'], [min(50, 15), 'T'], [min(51), '']],
  group: [[0, 'T1'], [40, 'T12'], [min(6, 30), 'T123'], [min(31), 'T13'], [min(34), 'T1234'], [min(58, 40), '']],
  board: [[0, '1', 'board'], [min(1, 15), 'T1', 'board'], [min(30, 50), '', 'board']],
  someVideo: [[0, 'T12', 'board'], [min(18), 'T12'], [min(25), 'T12', 'board'], [min(40, 5), '', 'board']],
  shortBreak: [[0, 'T12'], [min(25), ''], [min(28, 30), 'T'], [min(29), 'T12'], [min(54), '']],
  longBreak: [[0, 'T1'], [min(30), ''], [min(42), 'T1'], [min(66, 20), '']],
  noShow: [[0, 'T'], [min(15), '']],
  quick: [[0, 'T'], [10, 'T1'], [50, 'T12'], [min(2), 'T2'], [min(3, 30), '']],
} satisfies Record<string, Scene[]>

export const courses = [
  { name: 'algebra-9', teacher: 'Анна', pupils: ['Маша', 'Тимур', 'Лев', 'Соня'] },
  { name: 'english-b1', teacher: 'Emma', pupils: ['Даня', 'Алиса', 'Марк', 'Вера'] },
  { name: 'physics-10', teacher: 'Игорь', pupils: ['Кирилл', 'Полина', 'Артём', 'Ева'] },
  { name: 'python-start', teacher: 'Ольга', pupils: ['Миша', 'Зоя', 'Глеб', 'Ника'] },
  { name: 'chess-club', teacher: 'Daniel', pupils: ['Oliver', 'Mia', 'Leo', 'Ruby'] },
]

/** The reports that a platform would send for this plot: one at each change, and one a minute until 5 empty minutes. */
function book(number: number, scenes: Scene[], startsAt: number): Booking {
  const { name, teacher, pupils } = courses[number % courses.length]!
  const personAt = (seat: string): Person =>
    seat === 'T'
      ? { id: `${name}-teacher`, role: 'teacher', name: teacher }
      : { id: `${name}-${seat}`, role: 'student', name: pupils[Number(seat) - 1]! }

  const reports = scenes.flatMap(([from, seats, mode = 'full'], index) => {
    const until = scenes[index + 1]?.[0] ?? from + min(5, 1)
    return Array.from({ length: Math.ceil((until - from) / 60) }, (_, minute) => ({
      at: new Date(startsAt + (from + min(minute)) * 1000),
      mode,
      people: [...seats].map(personAt),
    }))
  })
  const week = Math.floor(number / courses.length) + 1
  return { lessonId: `lesson-${1001 + number}`, externalId: `${name}/week-${week}`, reports }
}

const { quick, ...fullLength } = plots
const PAST_LESSONS = 16

/** A day of finished lessons, and then some that are under way at `now`, each about to do something. */
export function lessonsSoFar(now: number): Booking[] {
  const past = Object.values<Scene[]>(fullLength)
  const startedAgo: [Scene[], seconds: number][] = [
    ...Array.from({ length: PAST_LESSONS }, (_, index): [Scene[], number] => [
      past[(index + 2) % past.length]!,
      min(24 * 60 - index * 89, index * 7),
    ]),
    [plots.dropout, min(55, 35)],
    [plots.group, min(33, 20)],
    [plots.plain, min(1, 55)],
  ]
  return startedAgo.map(([scenes, seconds], number) => book(number, scenes, now - seconds * 1000))
}

/** A lesson that is over in minutes, so that a visitor sees a whole one. */
export const quickLesson = (number: number, now: number) => book(number, quick, now)
