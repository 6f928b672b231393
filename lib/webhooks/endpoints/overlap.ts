import ms from 'ms'
import type { Endpoint } from '@/lib/system/generated/client'
import { overlapEnd } from './read-target'

/** Enough to span a weekend. */
const LONGEST_NOTICE_MS = ms('3d')

/** The columns of an overlap that lasts so long from now. Every receiver holds the old secret at first, so a mail waits. */
export function overlapFor(seconds: number, now = Date.now()) {
  if (!seconds) return { previousSecret: null, previousSecretExpiresAt: null, overlapWarningAt: null }
  const end = now + seconds * 1000
  const notice = Math.min((end - now) / 2, LONGEST_NOTICE_MS)
  return { previousSecretExpiresAt: new Date(end), overlapWarningAt: new Date(end - notice) }
}

export const usesOldSecret = (endpoint: Endpoint) => endpoint.usesOldSecret && overlapEnd(endpoint) !== null
