import { IDEMPOTENCY_HEADER, limits } from '@/lib/contract/limits'
import { fieldProblem } from '@/lib/contract/problem'
import { findPartner } from '@/lib/partners/find-partner'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import type { Actor } from '@/lib/partners/record-audit'
import type { SignIn } from '@/lib/people/accounts/find-sign-in'
import { db, transaction, type Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { hashToken } from '@/lib/system/tokens'

interface KeyedCall {
  key: string
  /** A key is its caller's alone: nobody gets another's secret by guessing one. */
  actor: Actor
  /** Tells apart the visitors of portal links, who are all one actor, and the accounts that have had one address. */
  signIn: SignIn | null
  partnerId?: string
  /** All that was asked. A repeat must ask the same. */
  request: unknown
}

export interface Steps<Prepared, Answer> {
  /** What must not be in a transaction, such as a name look-up. A repeat skips it. */
  prepare: () => Promise<Prepared>
  perform: (prepared: Prepared) => Promise<Answer>
  /** What must wait for the commit. A repeat skips it, and gets the answer that it returned. */
  finish?: (answer: Answer) => Promise<Answer>
  /** For a call that makes a partner: that partner's key. */
  partnerMade?: (answer: Answer) => Promise<string>
}

type Exchange<Answer> = { requestHash: string; answer: Answer }

async function findExchange<Answer>(id: string, requestHash: string) {
  const row = await db().storedAnswer.findUnique({ where: { id, expiresAt: { gt: new Date() } } })
  if (!row || (row.partnerId && !(await findPartner(row.partnerId)))) return undefined
  const exchange = JSON.parse(runtime().cipher.decrypt(row.exchange)) as Exchange<Answer>
  if (exchange.requestHash === requestHash) return exchange
  throw fieldProblem('idempotency_conflict', IDEMPOTENCY_HEADER, 'was used for another request: send a new key')
}

/**
 * Does the work, or gives the answer that this key had before. The work and its answer are one commit, so no crash
 * leaves one without the other. A refusal stores nothing, and leaves the key free.
 */
export async function answerOnce<Prepared, Answer>(call: KeyedCall, steps: Steps<Prepared, Answer>) {
  const { key, actor, signIn, partnerId, request } = call
  const id = hashToken(JSON.stringify([actor.kind, signIn?.accountId ?? signIn?.id ?? actor.name, partnerId, key]))
  const requestHash = hashToken(JSON.stringify(request))
  const earlier = await findExchange<Answer>(id, requestHash)
  if (earlier) return { answer: earlier.answer, replayed: true }

  const seal = (answer: Answer) => runtime().cipher.encrypt(JSON.stringify({ requestHash, answer }))
  const prepared = await steps.prepare()
  async function performFirst(tx: Transaction) {
    // A racing repeat, on any instance, waits here for this commit.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${id}, 0))`
    const raced = await findExchange<Answer>(id, requestHash)
    if (raced) return { answer: raced.answer, replayed: true }
    const answer = await steps.perform(prepared)
    const row = {
      partnerId: partnerId ?? (await steps.partnerMade?.(answer)) ?? null,
      exchange: seal(answer),
      expiresAt: new Date(Date.now() + limits.idempotencyHours * 3_600_000),
    }
    await tx.storedAnswer.upsert({ where: { id }, create: { id, ...row }, update: row })
    return { answer, replayed: false }
  }
  const done = await (partnerId ? withPartnerLock(partnerId, performFirst) : transaction(performFirst))
  if (done.replayed || !steps.finish) return done
  const answer = await steps.finish(done.answer)
  await db().storedAnswer.updateMany({ where: { id }, data: { exchange: seal(answer) } })
  return { answer, replayed: false }
}
