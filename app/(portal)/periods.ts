export const periods = ['1h', '24h', '7d', '30d'] as const
export type Period = (typeof periods)[number]

const HOUR = 3_600_000

export const periodMs: Record<Period, number> = { '1h': HOUR, '24h': 24 * HOUR, '7d': 168 * HOUR, '30d': 720 * HOUR }
