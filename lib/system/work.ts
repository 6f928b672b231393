import { AsyncLocalStorage } from 'node:async_hooks'
import type { SqlTransaction, Transaction } from './database'
import { perProcess } from './runtime'

/**
 * The three kinds of work that share the database: taking in publishes and reports, delivering, and the rest.
 * The first two never wait behind the third.
 */
export type WorkKind = 'intake' | 'delivery' | 'rest'

export interface Work {
  kind: WorkKind
  /** The partner or job on whose behalf it is done. Owners of the rest take turns. */
  owner: string
  /** It goes on in an idle service too, and so is no sign of traffic. */
  periodic?: boolean
  /** When the call or the job's run began, by `performance.now()`. */
  startedAt?: number
  /** What each row that it reads costs this thread, if that is more than usual. */
  rowMs?: number
  /** Set inside a transaction, and emptied at its end, since whatever was started there keeps this object. */
  open?: { tx?: Transaction; sql?: SqlTransaction }
}

export const INTAKE: Work = { kind: 'intake', owner: '' }
export const DELIVERY: Work = { kind: 'delivery', owner: '' }

const storage = perProcess('work', () => new AsyncLocalStorage<Work>())

export const currentWork = (): Work => storage().getStore() ?? { kind: 'rest', owner: '' }

/** Whatever `run` asks of the database, however deep down, counts as this work. */
export const workAs = <Result>(work: Work, run: () => Result | PromiseLike<Result>) =>
  storage().run(Object.assign({ startedAt: performance.now() }, work), begin, run) as Promise<Result>

/** Prisma begins a query only when it is awaited, which must happen in here. A native promise is passed on as it is. */
function begin(run: () => unknown) {
  try {
    return Promise.resolve(run())
  } catch (error) {
    return Promise.reject(error)
  }
}
