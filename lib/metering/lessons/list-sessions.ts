import type { SessionQuery } from '@/lib/contract/lessons'
import { db } from '@/lib/system/database'
import { presentSession, type StoredSession } from './present-session'

export async function listSessions(partnerId: string, { q = '', cursor, limit }: SessionQuery) {
  const [second = 'Infinity', id = ''] = cursor?.split('.') ?? []
  // A database in the C locale folds only ASCII, so the search is sent as a pattern that spells out both cases.
  const pattern = [...q].map(eitherCase).join('')
  const rows = await db().$queryRaw<StoredSession[]>`
    SELECT session.*, (SELECT state FROM lessons WHERE key = lesson_key) AS state
    FROM lesson_sessions session
    WHERE partner_id = ${partnerId} AND (started_at, id) < (to_timestamp(${second}::text::float8), ${id})
      AND (lesson_id ~ ${pattern} OR external_id ~ ${pattern})
    ORDER BY started_at DESC, id DESC LIMIT ${limit + 1}`
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return {
    data: rows.slice(0, limit).map(presentSession),
    next_cursor: last ? `${last.started_at.getTime() / 1000}.${last.id}` : null,
  }
}

/** A pattern for one character. Each is written as its code point, so none has a meaning of its own. */
function eitherCase(character: string) {
  const spellings = [character, character.toLowerCase(), character.toUpperCase()].filter((one) => [...one].length === 1)
  return `[${spellings.map((one) => `\\U${one.codePointAt(0)!.toString(16).padStart(8, '0')}`).join('')}]`
}
