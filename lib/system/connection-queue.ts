import type { Work } from './work'

/** Under Prisma's own wait for a transaction, so that the refusal is ours and leaves nothing half begun. */
const LONGEST_WAIT_MS = 20_000
const MOST_WAITING = 2000
const CONNECTIONS_PER_OWNER = 2

// A single connection cannot be taken back from a statement, so there the rest is held to these rules too.
/** A commit is soon followed by another, as a publish is by its claim. */
const LINGER_MS = 2
/** While intake and delivery want all of the time, the rest gets a tenth of it, or jobs and pages would starve. */
const REST_SHARE = 0.1
const PATIENCE_MS = 20
/** Beside intake or delivery, what an owner holds past a slice may add up to this share of the time. */
const SLICE_MS = 10
const OVERRUN_SHARE = 0.03
const OVERRUN_ALLOWED_MS = 150
const LONGEST_PAUSE_MS = 3000
const RECENTLY_MS = 2000

interface Waiter {
  since: number
  grant(): void
  refuse(error: Error): void
}

interface Owner {
  waiting: Waiter[]
  held: number
  /** When its overruns will have been made up for. */
  paidAt: number
}

export type ConnectionQueue = ReturnType<typeof createConnectionQueue>

/**
 * Decides who gets a connection next. Intake and delivery go first, and on a server the rest never holds them all.
 * Within the rest, owners take turns.
 */
export function createConnectionQueue(connections: number, now = () => performance.now()) {
  const single = connections === 1
  const urgent: Waiter[] = []
  /** In the order of their turns. */
  const owners = new Map<string, Owner>()
  let free = connections
  let restFree = Math.ceil(connections * 0.6)
  let urgentEndedAt = -Infinity
  let restAheadAt = 0
  let timer: NodeJS.Timeout | undefined

  const pausedUntil = ({ paidAt }: Owner) => paidAt - OVERRUN_ALLOWED_MS / OVERRUN_SHARE

  function nextOwner(at: number) {
    for (const [name, owner] of owners) {
      if (!owner.waiting.length && !owner.held && owner.paidAt <= at) owners.delete(name)
      const hasRoom = owner.held < CONNECTIONS_PER_OWNER || !name
      if (owner.waiting.length && hasRoom && pausedUntil(owner) <= at) return owner
    }
  }

  function serve() {
    while (free) {
      const at = now()
      const waiting = restFree ? nextOwner(at)?.waiting : undefined
      const overdue = waiting && at >= restAheadAt && at - waiting[0]!.since >= PATIENCE_MS
      const lingering = single && at < urgentEndedAt + LINGER_MS
      const next = (overdue || (!urgent.length && !lingering) ? waiting : urgent)?.shift()
      if (!next) break
      next.grant()
    }
    if (urgent.length || [...owners.values()].some(({ waiting }) => waiting.length)) {
      timer ??= setTimeout(lookAgain, free && restFree ? LINGER_MS : 1000)
    }
  }

  function lookAgain() {
    timer = undefined
    for (const waiting of [urgent, ...[...owners.values()].map((owner) => owner.waiting)]) {
      while (waiting[0] && now() - waiting[0].since > LONGEST_WAIT_MS) {
        waiting.shift()!.refuse(new Error('No database connection became free in time.'))
      }
    }
    serve()
  }

  function serveNow() {
    clearTimeout(timer)
    timer = undefined
    serve()
  }

  function holdUrgent() {
    free--
    return () => {
      free++
      urgentEndedAt = now()
      serveNow()
    }
  }

  function holdRest(name: string, owner: Owner) {
    const from = now()
    free--
    restFree--
    owner.held++
    owners.delete(name)
    owners.set(name, owner)
    return () => {
      const at = now()
      free++
      restFree++
      owner.held--
      restAheadAt = at + Math.min((at - from) * (1 / REST_SHARE - 1), LONGEST_PAUSE_MS / 3)
      if (single && (urgent.length || from - urgentEndedAt < RECENTLY_MS)) {
        const debt = Math.max(at - from - SLICE_MS, 0) / OVERRUN_SHARE
        const latest = at + OVERRUN_ALLOWED_MS / OVERRUN_SHARE + LONGEST_PAUSE_MS
        owner.paidAt = Math.min(Math.max(owner.paidAt, at) + debt, latest)
      }
      serveNow()
    }
  }

  return {
    /** Resolves with the function that gives the connection back. */
    acquire: ({ kind, owner: name }: Work) =>
      new Promise<() => void>((resolve, refuse) => {
        if (kind === 'rest') {
          const owner = owners.get(name) ?? { waiting: [], held: 0, paidAt: 0 }
          if (owner.waiting.length >= MOST_WAITING) throw new Error('Too much work is waiting for the database.')
          owners.set(name, owner)
          owner.waiting.push({ since: now(), refuse, grant: () => resolve(holdRest(name, owner)) })
        } else urgent.push({ since: now(), refuse, grant: () => resolve(holdUrgent()) })
        serveNow()
      }),

    /** How long this owner's oldest statement has been waiting. */
    delayMs: (name: string) => now() - (owners.get(name)?.waiting[0]?.since ?? now()),
  }
}
