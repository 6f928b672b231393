import type { SessionQuery } from '@/lib/contract/lessons'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { presentSession, type StoredSession } from './present-session'

/** A match costs far more than a miss: it comes with its lesson's state. */
const MATCHES_AT_ONCE = 200

type Row = StoredSession & { matches: boolean; ends_part: boolean }

const cursorAt = ({ started_at, id }: StoredSession) => `${started_at.getTime() / 1000}.${id}`

/** No index finds a part of an id, so a search reads the sessions in short parts until its page is full. */
export async function listSessions(partnerId: string, { q = '', since, until, cursor, limit }: SessionQuery) {
  // A database in the C locale folds only ASCII, so the search is sent as a pattern that spells out both cases.
  const pattern = [...q].map(eitherCase).join('')
  const sized = createPartSizer()
  const found: StoredSession[] = []

  /** The matches among the next sessions, and the last of those sessions if more may follow it. */
  function readPart(after?: string) {
    const [second = 'Infinity', id = ''] = after?.split('.') ?? []
    return partTransaction((tx) =>
      sized(
        (size) => tx.$queryRaw<Row[]>`
          SELECT session.*, (SELECT state FROM lessons WHERE key = lesson_key) AS state FROM (
            SELECT *, lesson_id ~ ${pattern} OR external_id ~ ${pattern} AS matches,
              row_number() OVER (ORDER BY started_at DESC, id DESC) = ${size} AS ends_part
            FROM lesson_sessions
            WHERE partner_id = ${partnerId} AND started_at >= ${since?.toISOString() ?? '-infinity'}::text::timestamptz
              AND (started_at, id) < (to_timestamp(${second}::text::float8), ${id})
            ORDER BY started_at DESC, id DESC LIMIT ${size}
          ) session
          WHERE matches OR ends_part
          ORDER BY started_at DESC, id DESC LIMIT ${Math.min(limit + 1 - found.length, MATCHES_AT_ONCE)}`,
      ),
    )
  }

  // `until` is where the walk starts, so that the index has one upper bound.
  const untilSecond = until && Math.ceil(until.getTime() / 1000)
  let after = untilSecond !== undefined && (!cursor || parseInt(cursor) >= untilSecond) ? `${untilSecond}.` : cursor
  for (;;) {
    const rows = await readPart(after)
    found.push(...rows.filter(({ matches }) => matches))
    const last = rows.at(-1)
    if (found.length > limit || !last || (!last.ends_part && rows.length < MATCHES_AT_ONCE)) break
    after = cursorAt(last)
  }
  return {
    data: found.slice(0, limit).map(presentSession),
    next_cursor: found.length > limit ? cursorAt(found[limit - 1]!) : null,
  }
}

/** A pattern for one character. Each is written as its code point, so none has a meaning of its own. */
function eitherCase(character: string) {
  const spellings = [character, character.toLowerCase(), character.toUpperCase()].filter((one) => [...one].length === 1)
  return `[${spellings.map((one) => `\\U${one.codePointAt(0)!.toString(16).padStart(8, '0')}`).join('')}]`
}
