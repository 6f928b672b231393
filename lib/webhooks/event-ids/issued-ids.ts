import { afterCommit, type SqlTransaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'

/** The highest id that this instance has committed. A database that is behind it has gone back in time. */
export const issuedIds = perProcess('issued event ids', () => ({ highest: 0 }))

export const noteIssued = (tx: SqlTransaction, id: number) =>
  afterCommit(tx, () => (issuedIds().highest = Math.max(issuedIds().highest, id)))
