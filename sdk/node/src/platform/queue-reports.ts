import { WhiteboardApiError } from '../api/api-error'
import { createQueue } from './create-queue'
import type { Feed } from './open-feed'
import type { ReportOutcome, ReportResults } from './resources'

/** A report that waits to be sent. Its lesson decides what it says, and what its answer means. */
export interface QueuedReport {
  serialize(): string
  accept(outcome: ReportOutcome): void
  /** Returns true if the report has been mended, and must go again. */
  refuse(error: Error): boolean | void
}

export type ReportQueue = ReturnType<typeof queueReports>

export function queueReports({ post, queueOptions }: Feed, onLessonIdle: (ms: number) => void) {
  async function deliver(batch: QueuedReport[], body: string) {
    const answer = await post<ReportResults>('/platform/presence', body, 'results', batch.length)
    onLessonIdle(answer.lesson_idle_seconds * 1000)
    return batch.filter((report, index) => {
      const result = answer.results[index]!
      if (!('error' in result)) return void report.accept(result)
      const { status, code, detail, errors } = result.error
      return report.refuse(new WhiteboardApiError(status, code, detail, errors))
    })
  }

  return createQueue<QueuedReport>({
    ...queueOptions,
    name: 'reports',
    serialize: (report) => report.serialize(),
    deliver,
    reject: (report, error) => void report.refuse(error),
  })
}
