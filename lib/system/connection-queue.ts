import { NO_USE, isHeavy, pausedUntil, afterTurn, type Use } from './fair-use'
import type { Work } from './work'

/** Under Prisma's own wait for a transaction, so that the refusal is ours and leaves nothing half begun. */
const LONGEST_WAIT_MS = 20_000
const MOST_WAITING = 2000
const CONNECTIONS_PER_OWNER = 2
/** After a turn this long an owner gets one connection, or it would take two of the server's cores. */
const SLOW_TURN_MS = 25

/** A commit is soon followed by another, as a publish is by its claim. */
const LINGER_MS = 2
/** While intake and delivery want all of the time, work that gives way to them still gets a tenth of it. */
const LEAST_SHARE = 0.1
const PATIENCE_MS = 20
const LONGEST_TURN_MS = 1000
const RECENTLY_MS = 2000

/** About what a row costs this thread on its way into an answer, much of it where no clock can say whose it is. */
const ROW_MS = 0.025

const OVERUSE = 'overuse'

/** Whether work failed by waiting too long behind its own owner's. Prisma keeps the code, and `transaction` the cause. */
export function isOveruse(error: unknown) {
  const { code, cause } = Object(error) as { code?: string; cause?: unknown }
  return code === OVERUSE || Object(cause).code === OVERUSE
}

interface Waiter {
  since: number
  /** When the call that it is a part of began. */
  startedAt: number
  grant(): void
  refuse(error: Error): void
}

interface Owner {
  waiting: Waiter[]
  held: number
  slow?: boolean
  use: Use
}

export type ConnectionQueue = ReturnType<typeof createConnectionQueue>

/**
 * Decides who gets a connection next. Intake and delivery go first, and on a server the rest never holds them all.
 * Within the rest, owners take turns.
 *
 * Neither a single connection nor this thread can be taken back from whoever has it. So on the embedded database all
 * of the rest, and on a server an owner that keeps the thread busy, _gives way_: it goes in the gaps of the other two.
 */
export function createConnectionQueue(connections: number, now = () => performance.now()) {
  const single = connections === 1
  const urgent = { waiting: [] as Waiter[], held: 0, endedAt: -Infinity }
  /** In the order of their turns. */
  const owners = new Map<string, Owner>()
  let free = connections
  let restFree = Math.ceil(connections * 0.6)
  let shareDueAt = 0
  let trafficAt = -Infinity
  let timer: NodeJS.Timeout | undefined

  const isUrgentNear = (at: number) => urgent.waiting.length > 0 || urgent.held > 0 || at < urgent.endedAt + LINGER_MS

  function mayGo(name: string, { waiting: [first], held, slow, use }: Owner, at: number) {
    const heavy = isHeavy(use, at)
    const most = heavy || (slow && name) ? 1 : name ? CONNECTIONS_PER_OWNER : Infinity
    if (!first || held >= most || at < pausedUntil(use)) return false
    // The gap lets a request that came meanwhile be read.
    if (heavy && at < use.endedAt + LINGER_MS) return false
    const mustWait = single || heavy ? isUrgentNear(at) : urgent.waiting.length > 0
    return !mustWait || (at >= shareDueAt && at - first.since >= PATIENCE_MS)
  }

  function nextOfRest(at: number) {
    for (const [name, owner] of restFree ? owners : []) {
      if (mayGo(name, owner, at)) return owner.waiting.shift()
      if (!owner.waiting.length && !owner.held && owner.use.forgottenAt <= at) owners.delete(name)
    }
  }

  const queues = () => [urgent, ...owners.values()].map(({ waiting }) => waiting)

  function refuseOverdue(waiting: Waiter[], isOwnDoing: boolean) {
    while (waiting[0] && now() - waiting[0].since > LONGEST_WAIT_MS) {
      const error = new Error('No database connection became free in time.')
      waiting.shift()!.refuse(isOwnDoing ? Object.assign(error, { code: OVERUSE }) : error)
    }
  }

  function serve() {
    clearTimeout(timer)
    while (free) {
      const next = nextOfRest(now()) ?? urgent.waiting.shift()
      if (!next) break
      free--
      next.grant()
    }
    refuseOverdue(urgent.waiting, false)
    for (const { waiting, use } of owners.values()) refuseOverdue(waiting, use.forgottenAt > now())
    if (queues().some((waiting) => waiting.length)) timer = setTimeout(serve, free && restFree ? LINGER_MS : 1000)
  }

  function holdUrgent() {
    urgent.held++
    return () => {
      free++
      urgent.held--
      urgent.endedAt = now()
      serve()
    }
  }

  function holdRest(name: string, owner: Owner, rowMs: number) {
    const from = now()
    restFree--
    owner.held++
    owners.delete(name)
    owners.set(name, owner)
    function account(releasedAt: number, rows: number) {
      const at = now()
      const turn = {
        threadMs: Math.max(at - releasedAt, rows * rowMs),
        blockingMs: at - (single ? from : releasedAt),
        contended: from < trafficAt + RECENTLY_MS,
      }
      owner.held--
      owner.slow = turn.contended && releasedAt - from > SLOW_TURN_MS
      owner.use = afterTurn(owner.use, turn, at)
      if (single || isHeavy(owner.use, at)) {
        shareDueAt = at + Math.min(turn.blockingMs * (1 / LEAST_SHARE - 1), LONGEST_TURN_MS)
      }
      free++
      restFree++
      serve()
    }
    // The next tick comes once the promises have run that turn these rows into an answer.
    return (rows = 0) => process.nextTick(account, now(), rows)
  }

  return {
    /** Resolves with the function that gives the connection back, and is told how many rows were read. */
    acquire: ({ kind, owner: name, periodic, startedAt = now(), rowMs = ROW_MS }: Work) =>
      new Promise<(rows?: number) => void>((resolve, refuse) => {
        if (kind === 'rest') {
          const owner = owners.get(name) ?? { waiting: [], held: 0, use: NO_USE }
          if (owner.waiting.length >= MOST_WAITING) throw new Error('Too much work is waiting for the database.')
          owners.set(name, owner)
          owner.waiting.push({ since: now(), startedAt, refuse, grant: () => resolve(holdRest(name, owner, rowMs)) })
        } else {
          if (!periodic) trafficAt = now()
          urgent.waiting.push({ since: now(), startedAt, refuse, grant: () => resolve(holdUrgent()) })
        }
        serve()
      }),

    /** How many of this owner's statements wait, for how long the first has, and how old their oldest call is. */
    backlogOf(name: string) {
      const [at, waiting] = [now(), owners.get(name)?.waiting ?? []]
      const oldest = Math.min(at, ...waiting.map(({ startedAt }) => startedAt))
      return { count: waiting.length, delayMs: at - (waiting[0]?.since ?? at), oldestCallMs: at - oldest }
    },
  }
}
