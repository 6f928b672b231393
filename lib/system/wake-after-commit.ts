import { afterCommit, type SqlTransaction } from './database'
import { runtime } from './runtime'
import { DELIVERY, workAs } from './work'

/** Tells the engine that these endpoints have work, once the transaction has made that visible. */
export function wakeAfterCommit(tx: SqlTransaction, endpointIds: readonly string[]) {
  if (endpointIds.length) afterCommit(tx, () => void workAs(DELIVERY, () => runtime().engine.wake(endpointIds)))
}
