/** How far a report's `at` may be ahead of our clock. */
export const MAX_SECONDS_AHEAD = 30

/** About 30,000 years: room for any plan, and far below where JSON numbers lose precision. */
export const MAX_BALANCE_SECONDS = 1_000_000_000_000

/** The balance is low below this. */
export const LOW_BALANCE_SECONDS = 3600
