import { randomUUID } from 'node:crypto'
import { formatEventTime } from '@/lib/contract/fields'
import type { ManualChange } from '@/lib/metering/ledger/ledger-rules'
import { openBooks } from '@/lib/metering/ledger/open-books'
import { withPartnerLock } from '@/lib/partners/lock-partners'

/** A change to the balance, or a session that counted `seconds`, booked at `at`. */
export type Booking = { at: string | number } & (
  | Omit<ManualChange, 'actor'>
  | { kind: 'lesson'; seconds: number; lessonId?: string; externalId?: string | null; mode?: 'full' | 'board' }
)

/** Books entries in the past, oldest first, through this process's runtime. */
export const book = (partnerId: string, bookings: Booking[]) =>
  withPartnerLock(partnerId, async (tx) => {
    const books = await openBooks(tx, [partnerId])
    for (const booking of bookings) {
      const at = new Date(booking.at).getTime()
      if (booking.kind !== 'lesson') {
        books.post(partnerId, { ...booking, actor: { kind: 'platform', name: '' } }, at)
        continue
      }
      const { seconds, lessonId = randomUUID(), externalId = null, mode = 'full' } = booking
      const data = {
        lesson_id: lessonId,
        external_id: externalId,
        started_at: formatEventTime(new Date(at - (seconds + 300) * 1000)),
        ended_at: formatEventTime(new Date(at - 300_000)),
        minutes: Math.ceil(seconds / 60),
        mode,
      }
      const sessionId = randomUUID().replaceAll('-', '')
      const charge = books.charge(partnerId, seconds)
      books.post(partnerId, { kind: 'lesson', ...charge, sessionId, countedSeconds: seconds, data }, at)
    }
    await books.save()
  })

/** The bill that the partner guide works through: December 2025, in Moscow. */
export const DECEMBER: Booking[] = [
  { at: '2025-11-20T09:00:00Z', kind: 'set', seconds: 6000 },
  { at: '2025-12-02T10:00:00Z', kind: 'lesson', seconds: 2670, lessonId: 'l-1', externalId: 'algebra-9/week-1' },
  { at: '2025-12-09T10:00:00Z', kind: 'lesson', seconds: 2410, lessonId: 'l-2', externalId: '007', mode: 'board' },
  { at: '2025-12-16T10:00:00Z', kind: 'lesson', seconds: 3590, lessonId: 'l-3', externalId: '=1+1' },
  { at: '2025-12-17T08:00:00Z', kind: 'top_up', seconds: 7200, reference: 'invoice-17' },
  { at: '2025-12-31T20:59:59.900Z', kind: 'adjustment', seconds: 600, reference: 'ticket-4', reason: 'Сбой видео' },
  { at: '2025-12-31T21:00:00Z', kind: 'lesson', seconds: 61, lessonId: 'l-1', externalId: 'algebra-9/week-1' },
]
