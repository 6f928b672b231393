export const feedLimits = {
  waitSeconds: 30,
  /** Of one partner, on one instance. */
  waitingReaders: 20,
} as const
