import { Problem } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { hashToken } from '@/lib/system/tokens'

export interface Allowance {
  tries: number
  windowMs: number
}

/** Counts a try before it is made, so that a burst cannot pass the limit. A refused try never lengthens the wait. */
export async function countTry(what: string, { tries, windowMs }: Allowance) {
  const [counted] = await db().$queryRaw<[{ tries: number; seconds: number }]>`
    INSERT INTO throttles AS old VALUES (${hashToken(what)}, 1, now() + ${windowMs} * interval '1 ms')
    ON CONFLICT (key) DO UPDATE SET
      tries = CASE WHEN old.expires_at > now() THEN old.tries + 1 ELSE 1 END,
      expires_at = CASE WHEN old.expires_at > now() THEN old.expires_at ELSE excluded.expires_at END
    RETURNING tries, ceil(date_part('epoch', expires_at - now()))::int AS seconds`
  if (counted.tries <= tries) return
  throw new Problem('rate_limited', `Too many tries. Wait ${counted.seconds} s.`, {
    retryAfterSeconds: counted.seconds,
  })
}

export async function forgetTries(what: string) {
  await db().throttle.deleteMany({ where: { key: hashToken(what) } })
}
