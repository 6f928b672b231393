import { notFound } from '@/lib/contract/problem'

/**
 * Inside `lib`, a `partnerId` is the key of the partner's row. That is the platform's id, with `~` and a suffix if an
 * erased partner had the id before. This gives the platform's id, the only one that callers may see.
 */
export const publicIdOf = (partnerId: string) => partnerId.split('~')[0]!

export const partnerNotFound = (partnerId: string) => notFound('partner', publicIdOf(partnerId))
