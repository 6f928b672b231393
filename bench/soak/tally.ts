/** An event that the load must cause. */
export interface Expected {
  /** From its 202 or its first arrival, whichever comes first. */
  id?: number
  /** How many were expected before it. */
  number: number
  /** A bit for each of the school's endpoints that must take it and has not. */
  owedTo: number
}

export interface Endpoint {
  id: string
  school: School
  /** Its bit in `owedTo`, or 0 if it will be deleted and so is owed nothing. */
  bit: number
  /** Newest first. */
  secrets: string[]
  settings: { ordered?: boolean; max_per_second?: number; event_types?: string[] }
  overlapping?: boolean
  /** It answers 429 until then. */
  busyUntil?: number
  /** Once it is deleted, the `number` from which no event may reach it. */
  deletedAt?: number
}

export interface School {
  id: string
  endpoints: Endpoint[]
  expected: Map<string, Expected>
  /** Its first balance and its top-ups, or null if it is unmetered. */
  paidSeconds: number | null
  /** The seconds that each of its lessons must count. */
  lessons: Map<string, number>
}

export const newSchool = (id: string): School => ({
  id,
  endpoints: [],
  expected: new Map(),
  paidSeconds: null,
  lessons: new Map(),
})

/** An event is known by all that it says. What is left when a balance runs low depends on the order of reports. */
export const nameOf = (type: string, data: object) =>
  type.startsWith('balance.') ? type : [type, ...Object.values(data)].join()

/** The soak's own account of what is owed, and of all that went wrong. It shares no code with the service. */
export function createTally() {
  const counts = { expected: 0, owed: 0, taken: 0 }
  const faults = new Map<string, { count: number; example: string }>()

  function fault(kind: string, example: string) {
    faults.set(kind, { example, ...faults.get(kind), count: (faults.get(kind)?.count ?? 0) + 1 })
  }

  return {
    counts,
    faults,
    fault,
    expect(school: School, type: string, data: object) {
      const wanting = school.endpoints.filter(
        ({ bit, settings }) => bit && (settings.event_types?.includes(type) ?? true),
      )
      const event: Expected = { number: counts.expected++, owedTo: wanting.reduce((bits, { bit }) => bits | bit, 0) }
      counts.owed += wanting.length
      school.expected.set(nameOf(type, data), event)
      return event
    },
    identify(event: Expected, id: number) {
      if ((event.id ??= id) !== id) fault('doubled', `events ${event.id} and ${id}`)
    },
    take(event: Expected, { bit }: Endpoint) {
      if (!(event.owedTo & bit)) return
      event.owedTo &= ~bit
      counts.owed--
      counts.taken++
    },
  }
}

export type Tally = ReturnType<typeof createTally>
