/** What a request goes through, in order. */
export const STAGES = ['name', 'connection', 'handshake', 'request', 'answer'] as const

export type Stage = (typeof STAGES)[number]

/** Whole milliseconds, for each stage that was entered. */
export type Timings = Partial<Record<Stage, number>>
