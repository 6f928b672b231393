import { WhiteboardPlatformError, type Warn } from './platform-error'

/** Well under the 30 s by which the service lets a report be ahead. */
const TOLERANCE_MS = 5000

/** Milliseconds on a clock that never steps. */
export const elapsed = () => Math.floor(performance.now())

export type Clock = ReturnType<typeof createClock>

/** Tells the time as `origin + elapsed()`. The wall clock is read once, so setting it changes no bill. */
export function createClock(warn: Warn) {
  const clock = {
    origin: Date.now() - elapsed(),
    now: (): number => clock.origin + elapsed(),

    /** Takes the service's time if ours is far from the `Date` of an answer to a request made at `sentAt`. */
    compare(date: string | undefined, sentAt: number) {
      const theirs = Date.parse(date ?? '')
      const ahead = clock.origin + sentAt - theirs
      const behind = theirs - clock.now()
      if (!(ahead > TOLERANCE_MS || behind > TOLERANCE_MS)) return
      const seconds = Math.round(behind / 1000)
      clock.origin += seconds * 1000
      const how = `${Math.abs(seconds)} s ${seconds < 0 ? 'ahead of' : 'behind'}`
      warn(
        new WhiteboardPlatformError('clock_skew', `This machine's clock is ${how} the service's. Using the service's.`),
      )
    },
  }
  return clock
}
