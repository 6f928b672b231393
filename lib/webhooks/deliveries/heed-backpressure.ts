import { runtime } from '@/lib/system/runtime'

/** Keeps one endpoint's worker from taking on deliveries while they would wait long for a connection. */
export function heedBackpressure(onCalled: () => void) {
  const { egress } = runtime()
  let refusedUrl: string | undefined
  let waiting = false
  let called = false

  function call() {
    refusedUrl = undefined
    waiting = false
    called = true
    onCalled()
  }

  return {
    /** One that has waited and been called is admitted once, however long the queue. */
    admits(url: string) {
      refusedUrl = !called && egress.isCongested(url) ? url : undefined
      called = false
      return !refusedUrl
    },
    /** For a worker that has deliveries due. */
    waitIfRefused() {
      if (!refusedUrl || waiting) return
      waiting = true
      void egress.awaitRoom(refusedUrl).then(call)
    },
    /** It waits, or has been called and has yet to claim. */
    isInLine: () => waiting || called,
    isWaiting: () => waiting && Boolean(refusedUrl),
  }
}
