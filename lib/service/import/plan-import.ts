import type { ImportRequest, ImportResult } from '@/lib/contract/import'
import type { Fault } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { hashToken } from '@/lib/system/tokens'
import { comparePartner, type StoredEndpoint } from './compare-partner'
import { findLowEventIds } from './find-low-event-ids'
import { readStoredPartners } from './read-stored-partners'
import type { VettedPartner } from './vet-endpoints'

export interface Plan extends Pick<ImportResult, 'outcome' | 'problems'> {
  given: VettedPartner
  /** The row's key, if the partner exists. */
  partnerId?: string
  openingBalance: number | null
  toResume: StoredEndpoint[]
}

/** Who holds each of these keys, by its hash: a partner's row, or null for the platform. */
async function findKeyHolders(tx: Transaction, partners: VettedPartner[]) {
  const where = { hash: { in: partners.flatMap(({ api_keys }) => api_keys ?? []).map(({ key }) => hashToken(key)) } }
  const ofPartners = await tx.apiKey.findMany({ where, select: { hash: true, partnerId: true } })
  const holders = new Map<string, string | null>(ofPartners.map(({ hash, partnerId }) => [hash, partnerId]))
  for (const { hash } of await tx.platformKey.findMany({ where })) holders.set(hash, null)
  return holders.set(hashToken(runtime().settings.platformApiKey), null)
}

/** What importing each partner would do, given the rows' keys of those that exist. It writes nothing. */
export async function planImport(
  tx: Transaction,
  partners: VettedPartner[],
  existingIds: string[],
  { resume, last_event_id }: ImportRequest,
) {
  const storedPartners = await readStoredPartners(tx, existingIds)
  const holders = await findKeyHolders(tx, partners)
  const lowIds = await findLowEventIds(tx, existingIds, last_event_id)

  return partners.map((given): Plan => {
    const stored = storedPartners.get(given.id)
    const takenKeys = (given.api_keys ?? []).flatMap(({ key }, index): Fault[] => {
      const holder = holders.get(hashToken(key))
      if (holder === undefined || holder === stored?.partnerId) return []
      return [{ field: `api_keys[${index}].key`, code: 'key_taken', detail: 'belongs to someone else' }]
    })
    const changes = stored
      ? comparePartner(given, stored, resume ?? false)
      : { problems: [], openingBalance: given.balance_seconds ?? null, toResume: [] }
    const problems = takenKeys.length ? takenKeys : changes.problems
    const warnings = (stored && lowIds.get(stored.partnerId)) ?? []
    // Resuming would send them, and they would show as delivered.
    if (problems.length || (warnings.length && changes.toResume.length)) {
      return { given, outcome: 'refused', problems: [...problems, ...warnings], openingBalance: null, toResume: [] }
    }
    const isChanged = changes.openingBalance !== null || changes.toResume.length > 0
    const outcome = !stored ? 'created' : isChanged ? 'updated' : 'unchanged'
    return { given, outcome, partnerId: stored?.partnerId, ...changes, problems: warnings }
  })
}
