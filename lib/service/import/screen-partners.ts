import { importedPartner, type ImportedPartner } from '@/lib/contract/import'
import type { Fault } from '@/lib/contract/problem'
import { tryValidating } from '../http/validate'

/** Keeps the answer to a thousand bad partners small. */
const MOST_PROBLEMS = 10

export type Screened = { id: string | null; problems: Fault[]; partner?: ImportedPartner }

/** A value in the wrong column may be a secret, so a message must not open by quoting it. */
const withoutValue = ({ field, code, detail }: Fault) => ({ field, code, detail: detail.replace(/^".*" /s, '') })

function readPartner(sent: unknown): Screened {
  const { data, faults } = tryValidating(importedPartner, sent)
  const partner = data as ImportedPartner
  if (!faults) return { id: partner.id, problems: [], partner }
  const { id } = (sent ?? {}) as { id?: unknown }
  return { id: typeof id === 'string' ? id : null, problems: faults.slice(0, MOST_PROBLEMS).map(withoutValue) }
}

/** All that can be said without the database: each partner's own faults, and what it repeats of an earlier one. */
export function screenPartners(sent: unknown[]): Screened[] {
  const ids = new Set<string>()
  const keyHolders = new Map<string, string>()

  return sent.map(readPartner).map((screened) => {
    if (!screened.partner) return screened
    const { id, api_keys, endpoints } = screened.partner
    if (ids.has(id)) return { id, problems: [{ field: 'id', code: 'duplicate', detail: 'is given twice' }] }
    ids.add(id)

    const problems: Fault[] = []
    api_keys?.forEach(({ key }, index) => {
      const [field, holder] = [`api_keys[${index}].key`, keyHolders.get(key)]
      if (!holder) keyHolders.set(key, id)
      else if (holder === id) problems.push({ field, code: 'duplicate', detail: 'is given twice' })
      else problems.push({ field, code: 'key_taken', detail: `is given to "${holder}" too` })
    })
    const identities = endpoints?.map(({ url, secret, event_types }) => `${url} ${secret} ${event_types ?? ''}`) ?? []
    identities.forEach((identity, index) => {
      if (identities.indexOf(identity) === index) return
      problems.push({ field: `endpoints[${index}]`, code: 'duplicate', detail: 'is given twice' })
    })
    return problems.length ? { id, problems } : screened
  })
}
