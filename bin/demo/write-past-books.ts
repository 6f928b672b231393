import { formatEventTime } from '@/lib/contract/fields'
import type { LessonChange, ManualChange } from '@/lib/metering/ledger/ledger-rules'
import { openBooks } from '@/lib/metering/ledger/open-books'
import { billedMinutes } from '@/lib/metering/lessons/rules/lesson-state'
import { requirePartnerId } from '@/lib/partners/find-partner'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { randomToken } from '@/lib/system/tokens'
import { courses } from './timetable'

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const DAYS = 62
/** By the day of the week, from Sunday. */
const LESSONS_A_DAY = [4, 13, 15, 14, 15, 12, 7]
/** Each week's payment brings the balance to about this, which is just what a week uses. */
const WEEKLY_HOURS = 57
/** A payment that comes late, so that one day has lessons at a zero balance. */
const LATE = { due: 20, paid: 19 }

const platform = { kind: 'platform', name: '' } as const
const operator = { kind: 'operator', name: 'operator@studio.example' } as const

/** The sessions of one day, with lengths that vary but are the same in every demo. */
function sessionsOn(daysAgo: number, now: number) {
  const midnight = (Math.floor(now / DAY_MS) - daysAgo) * DAY_MS
  return Array.from({ length: LESSONS_A_DAY[new Date(midnight).getUTCDay()]! }, (_, slot) => {
    const number = (DAYS - daysAgo) * 15 + slot
    const seconds = 25 * 60 + ((number * 787) % (35 * 60))
    const startedAt = midnight + (6 + slot * 0.75) * HOUR_MS + ((number * 37) % 180) * 1000
    const endedAt = startedAt + seconds * 1000
    const data: LessonChange['data'] = {
      lesson_id: `lesson-${number + 1}`,
      external_id: `${courses[number % courses.length]!.name}/class-${Math.floor(number / courses.length) + 1}`,
      started_at: formatEventTime(new Date(startedAt)),
      ended_at: formatEventTime(new Date(endedAt)),
      minutes: billedMinutes(seconds),
      mode: number % 4 === 3 ? 'board' : 'full',
    }
    return { seconds, data, bookedAt: endedAt + 5 * 60_000, morning: midnight + 5 * HOUR_MS }
  })
}

/**
 * Gives a new partner two months of books, up to the day before yesterday, and leaves it `closingSeconds`.
 * The API books nothing in the past, so this goes to the ledger itself. These sessions have no timeline.
 */
export async function writePastBooks(publicId: string, closingSeconds: number, now = Date.now()) {
  const partnerId = await requirePartnerId(publicId)
  await withPartnerLock(partnerId, async (tx) => {
    const books = await openBooks(tx, [partnerId])
    const left = () => books.accountOf(partnerId).left ?? 0
    const post = (change: ManualChange, at: number) => books.post(partnerId, change, at)
    let invoice = 100
    const topUp = (seconds: number, at: number) =>
      post({ kind: 'top_up', seconds, actor: platform, reference: `invoice-${++invoice}` }, at)

    for (let daysAgo = DAYS; daysAgo >= 2; daysAgo--) {
      const sessions = sessionsOn(daysAgo, now)
      const { morning } = sessions[0]!
      if (daysAgo === DAYS) post({ kind: 'opening', seconds: 2 * 3600, actor: platform }, morning)
      const isPayDay = (DAYS - daysAgo) % 7 === 0 && daysAgo !== LATE.due && daysAgo > 7
      if (isPayDay || daysAgo === LATE.paid) topUp(Math.ceil(WEEKLY_HOURS - left() / 3600) * 3600, morning)
      if (daysAgo === 6) topUp(secondsUsedSince(daysAgo, now) + closingSeconds - left(), morning)

      for (const [slot, { seconds, data, bookedAt }] of sessions.entries()) {
        const sessionId = randomToken(32)
        const charge = books.charge(partnerId, seconds)
        books.post(partnerId, { kind: 'lesson', ...charge, sessionId, countedSeconds: seconds, data }, bookedAt)
        if (slot !== 2 || daysAgo % 15 !== 10) continue
        const session = { sessionId, lessonId: data.lesson_id, externalId: data.external_id }
        const refund = { seconds: charge.chargedSeconds, reason: 'The video kept freezing', actor: operator }
        post({ kind: 'adjustment', ...refund, session, reference: `ticket-${4000 - daysAgo}` }, bookedAt)
      }
    }
    await books.save()
  })
}

function secondsUsedSince(daysAgo: number, now: number): number {
  if (daysAgo < 2) return 0
  return sessionsOn(daysAgo, now).reduce((sum, { seconds }) => sum + seconds, secondsUsedSince(daysAgo - 1, now))
}
