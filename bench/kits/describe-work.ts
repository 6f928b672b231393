import { signWebhook } from '@/sdk/node/src'
import { makeSecret, unixTime } from '@/sdk/node/src/signature'

/** What the program of each language is to do. */
export function describeWork() {
  const [secret, now] = [makeSecret(), unixTime()]
  /** An event of about this many bytes, in Russian, to be verified so many times a round. */
  function request(bytes: number, times: number) {
    const notes = Array<string>(Math.floor((bytes - 100) / 50)).fill('Маша решила задачу номер 7')
    const event = { id: 907, type: 'lesson.notes_ready', created_at: '2027-01-11T09:50:00+00:00', data: { notes } }
    const body = JSON.stringify(event)
    return { body, header: signWebhook({ secret, body, now }), times }
  }
  // An added type's data may have 16 KiB.
  return { secret, now, rounds: 3, calls: 10, small: request(300, 10_000), large: request(16_384, 500) }
}

export type Work = ReturnType<typeof describeWork>
