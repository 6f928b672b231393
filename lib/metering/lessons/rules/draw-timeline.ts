import type { Person, SessionDetail, Stretch } from '@/lib/contract/lessons'
import { formatSecond, type Mark } from './lesson-state'

const span = (from: number, to: number) => ({
  from: formatSecond(from),
  to: formatSecond(to),
  seconds: (to - from) / 1000,
})

function kindOf({ unreported }: Mark, people: number): Stretch['kind'] {
  if (unreported) return 'unreported'
  if (people >= 2) return 'counted'
  return people ? 'alone' : 'empty'
}

/** Who was in, and which stretches counted, from a session's first mark until `until`. */
export function drawTimeline(marks: Mark[], until: number) {
  const people = new Map<string, SessionDetail['people'][number]>()
  const inSince = new Map<string, number>()
  const stretches: Stretch[] = []

  const enter = ({ id, role, name }: Person, at: number) => {
    if (!people.get(id)?.name) people.set(id, { id, role, name, visits: people.get(id)?.visits ?? [] })
    inSince.set(id, at)
  }
  const leave = (id: string, at: number) => {
    people.get(id)!.visits.push(span(inSince.get(id)!, at))
    inSince.delete(id)
  }

  for (const [index, mark] of marks.entries()) {
    for (const id of mark.left) leave(id, mark.at)
    for (const person of mark.came) enter(person, mark.at)

    const to = Math.min(marks[index + 1]?.at ?? until, until)
    if (to <= mark.at) continue
    const stretch = { ...span(mark.at, to), kind: kindOf(mark, inSince.size), people: inSince.size, mode: mark.mode }
    const last = stretches.at(-1)
    if (last?.kind === stretch.kind && last.people === stretch.people && last.mode === stretch.mode) {
      Object.assign(last, { to: stretch.to, seconds: last.seconds + stretch.seconds })
    } else stretches.push(stretch)
  }

  const stillIn = [...inSince.keys()]
  for (const id of stillIn) leave(id, until)
  return { people: [...people.values()], stretches, stillIn: stillIn.length }
}
