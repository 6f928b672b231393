import type { Download } from '@/lib/contract/operation'
import { runtime } from '@/lib/system/runtime'
import { currentWork, workAs } from '@/lib/system/work'
import type { ApiAnswer } from './exchange'

/** Streams a file at its reader's pace. A failure breaks the connection, so a part never passes for the whole. */
export function answerFile({ name, type, content }: Download, operationId: string): ApiAnswer {
  const work = currentWork()
  const chunks = content[Symbol.asyncIterator]()
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const { done, value } = await workAs(work, () => chunks.next())
        if (done) controller.close()
        else controller.enqueue(value)
      } catch (error) {
        runtime().log.error({ err: error, operation: operationId }, 'download failed')
        controller.error(error)
      }
    },
    cancel: async () => void (await chunks.return?.()),
  })
  const headers = {
    'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
    'content-disposition': `attachment; filename="${name}"`,
    'cache-control': 'no-store',
  }
  return { status: 200, headers, stream }
}
