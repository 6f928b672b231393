import { setTimeout as sleep } from 'node:timers/promises'
import { partTransaction } from '@/lib/system/part-transaction'
import { perProcess, runtime } from '@/lib/system/runtime'
import { workAs } from '@/lib/system/work'
import { feedReaders } from './feed-readers'

const EVERY_MS = 200
/** With very many readers it looks less often, so as to take no more of the time than this. */
const SHARE = 0.1

const watch = perProcess('feed watch', () => ({ running: false }))

async function findNews() {
  const asked = [...feedReaders()].map(([partner, readers]) => ({
    partner,
    seen: Math.min(...[...readers].map(({ seen }) => seen)),
  }))
  return partTransaction(
    (tx) => tx.$queryRaw<{ partner: string; newest: number }[]>`
      SELECT partner, id::float8 AS newest
      FROM json_to_recordset(${JSON.stringify(asked)}::json) asked (partner text, seen bigint),
      LATERAL (SELECT id FROM events WHERE partner_id = partner AND id > seen ORDER BY id DESC LIMIT 1) event`,
  )
}

async function wakeReadersWithNews() {
  const readers = feedReaders()
  try {
    for (const { partner, newest } of await findNews()) {
      for (const reader of readers.get(partner) ?? []) {
        if (newest <= reader.seen) continue
        reader.seen = newest
        reader.wake()
      }
    }
  } catch {
    // Each meets the fault in a read of its own, and answers with it.
    for (const ofPartner of readers.values()) ofPartner.forEach((reader) => reader.wake())
  }
}

/**
 * Looks for events that other instances have accepted, with one statement for all readers, as long as any waits.
 * LISTEN does not work behind a transaction pooler, and NOTIFY would cost every publish.
 */
export async function watchFeeds() {
  const [state, readers] = [watch(), feedReaders()]
  // The embedded database has only this instance.
  if (state.running || !runtime().settings.databaseUrl) return
  state.running = true
  await sleep(EVERY_MS)
  while (readers.size) {
    const began = performance.now()
    await workAs({ kind: 'rest', owner: 'job feed-watch', periodic: true }, wakeReadersWithNews)
    await sleep(Math.min(Math.max(EVERY_MS, (performance.now() - began) / SHARE), 10 * EVERY_MS))
  }
  state.running = false
}
