import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { waitFor } from '@/e2e/support/wait'

export type Sent = [id: number, sentAt: number]

/** Starts the receiver, which notes when each event id first arrives. */
export async function startSink() {
  const child = fork(join(import.meta.dirname, 'receiver-process.ts'))
  const answer = async <Answer>() => (await once(child, 'message'))[0] as Answer
  function ask<Answer>(question: 'count' | 'take' | number) {
    child.send(question)
    return answer<Answer>()
  }
  const port = await answer<number>()
  const count = () => ask<number>('count')
  return {
    url: `https://127.0.0.1:${port}`,
    count,
    /** Listens on this many more ports, so that their endpoints share no connection. */
    addOrigins: async (more: number) => (await ask<number[]>(more)).map((added) => `https://127.0.0.1:${added}`),
    /** Waits for this many events, and gives their times of arrival by id. Counting then starts again. */
    async take(expected: number) {
      await waitFor(`${expected} arrivals`, async () => (await count()) >= expected, 900_000)
      return new Map(await ask<[number, number][]>('take'))
    },
    /** Waits for these events, and gives the milliseconds that each took to arrive. */
    async delaysOf(sent: Sent[]) {
      const arrivals = await this.take(sent.length)
      return sent.map(([id, sentAt]) => arrivals.get(id)! - sentAt)
    },
    stop: () => child.disconnect(),
  }
}

export type Sink = Awaited<ReturnType<typeof startSink>>
