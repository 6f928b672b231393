/** The API's limits, for the schemas, the server and the portal. Accounts, lessons and types have theirs beside it. */
export const limits = {
  requestBytes: 4 * 1024 * 1024,
  listItems: 1000,
  defaultPageSize: 100,
  urlLength: 2048,
  textLength: 1024,
  endpoints: 20,
  endpointHeaders: 20,
  maxInFlight: 100,
  minPerSecond: 0.1,
  maxPerSecond: 100,
  defaultMaxInFlight: 10,
  overlapSeconds: 30 * 86_400,
  defaultOverlapSeconds: 86_400,
  /** A backlog is counted this far, so that showing it costs the same however long it is. */
  backlogCount: 10_000,
  callsPerSecond: 100,
  testsPerMinute: 60,
  exportsPerMinute: 60,
  idempotencyKeyLength: 255,
  /** How long a repeat with the same `Idempotency-Key` gets the first answer. */
  idempotencyHours: 24,
} as const

/** Stands for a stored credential in every answer. Sent back unchanged, it keeps the stored value. */
export const MASK = '****'

/** Names the partner that a portal page shows, in calls made with a cookie. */
export const PARTNER_HEADER = 'x-whiteboard-partner'

export const IDEMPOTENCY_HEADER = 'Idempotency-Key'

/** The largest event id that a receiver's 32-bit column takes. */
export const LARGEST_INT32 = 2 ** 31 - 1
