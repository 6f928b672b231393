import type { docs as en } from '../en/docs'

export const docs: typeof en = {}
