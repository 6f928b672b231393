import { runtime } from '@/lib/system/runtime'

/** Keeps one endpoint's worker from taking on deliveries while they would wait long for a connection. */
export function heedBackpressure(onCalled: () => void) {
  const { egress } = runtime()
  let refusedUrl: string | undefined
  let waiting = false
  let called = false
  let ended = false
  let isNewcomer = true
  let givePlaceBack = () => {}

  function enter() {
    if (ended) return
    refusedUrl = undefined
    waiting = false
    called = true
    onCalled()
    return new Promise<void>((resolve) => (givePlaceBack = resolve))
  }

  return {
    /** One that has waited and been called is admitted once, however long the queue. So is one with no URL to queue for. */
    admits(url: string | null) {
      refusedUrl = url && !called && egress.isCongested(url) ? url : undefined
      called = false
      return !refusedUrl
    },
    /** `behind` says that deliveries are still due. If they were refused, it begins to wait. */
    noteCommit(behind: boolean) {
      if (!called) givePlaceBack()
      if (!behind || !refusedUrl || waiting) return
      waiting = true
      egress.waitForRoom(refusedUrl, enter, isNewcomer)
      isNewcomer = false
    },
    /** It waits, or has been called and has yet to claim. */
    isInLine: () => waiting || called,
    isWaiting: () => waiting && Boolean(refusedUrl),
    end() {
      ended = true
      givePlaceBack()
    },
  }
}
