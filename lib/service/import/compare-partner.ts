import { isDeepStrictEqual } from 'node:util'
import type { Fault } from '@/lib/contract/problem'
import { hashToken } from '@/lib/system/tokens'
import type { VettedUrl } from '@/lib/webhooks/endpoints/vet-address'
import type { VettedEndpoint, VettedPartner } from './vet-endpoints'

export interface StoredEndpoint {
  id: string
  address: VettedUrl
  secret: string
  eventTypes: string[]
  maxPerSecond: number | null
  orderingId: string | null
  paused: boolean
  imported: boolean
}

export interface StoredPartner {
  partnerId: string
  name: string
  timeZone: string | null
  /** The balance that it began with, or else its present one. Null while it is unmetered. */
  firstBalance: number | null
  keys: { hash: string; name: string; imported: boolean }[]
  endpoints: StoredEndpoint[]
}

const differs = (field: string, detail: string): Fault => ({ field, code: 'differs', detail })
const notStored = (field: string) => differs(field, 'differs from the stored value, and an import never overwrites')
const notHeld = (field: string) => differs(field, 'is not one that this partner has, and an import adds none to it')

function compareKeys(given: NonNullable<VettedPartner['api_keys']>, stored: StoredPartner['keys']) {
  const hashes = given.map(({ key }) => hashToken(key))
  const problems = given.flatMap(({ name }, index) => {
    const held = stored.find(({ hash }) => hash === hashes[index])
    if (!held) return notHeld(`api_keys[${index}].key`)
    return name && name !== held.name ? notStored(`api_keys[${index}].name`) : []
  })
  // The old system may have revoked it since, and here it would go on working.
  const dropped = stored.filter(({ imported, hash }) => imported && !hashes.includes(hash))
  return [...problems, ...dropped.map(() => differs('api_keys', 'lacks a key that was imported before'))]
}

/** The first of an endpoint's fields that differs. */
function differingField(
  { address, secret, event_types, max_per_second, ordered }: VettedEndpoint,
  stored: StoredEndpoint,
) {
  if (!isDeepStrictEqual(address, stored.address)) return 'url'
  if (secret !== stored.secret) return 'secret'
  if (max_per_second !== undefined && max_per_second !== stored.maxPerSecond) return 'max_per_second'
  if (ordered !== undefined && ordered !== (stored.orderingId !== null)) return 'ordered'
  const sameTypes = isDeepStrictEqual(new Set(event_types), new Set(stored.eventTypes))
  return event_types === undefined || sameTypes ? null : 'event_types'
}

function compareEndpoints(given: VettedEndpoint[], stored: StoredEndpoint[], resume: boolean) {
  const unmatched = new Set(stored)
  const problems: Fault[] = []
  const toResume: StoredEndpoint[] = []
  given.forEach((endpoint, index) => {
    const field = `endpoints[${index}]`
    const atAddress = [...unmatched].filter((each) => differingField(endpoint, each) !== 'url')
    const match = atAddress.find((each) => !differingField(endpoint, each)) ?? atAddress[0]
    if (!match) return problems.push(notHeld(`${field}.url`))
    unmatched.delete(match)
    const differing = differingField(endpoint, match)
    if (differing) return problems.push(notStored(`${field}.${differing}`))
    if (!match.paused || endpoint.paused) return
    if (resume) toResume.push(match)
    else if (endpoint.paused === false)
      problems.push(differs(`${field}.paused`, 'is true now: only `resume` ends that'))
  })
  const dropped = [...unmatched].filter(({ imported }) => imported)
  problems.push(...dropped.map(() => differs('endpoints', 'lacks an endpoint that was imported before')))
  return { problems, toResume }
}

/** How a partner that exists differs from the one given, and what the import may do to it. What is omitted is no difference. */
export function comparePartner(given: VettedPartner, stored: StoredPartner, resume: boolean) {
  const { name, time_zone, api_keys, endpoints } = given
  const balance = given.balance_seconds ?? null
  const { problems: ofEndpoints = [], toResume = [] } = endpoints
    ? compareEndpoints(endpoints, stored.endpoints, resume)
    : {}
  const problems = [
    name === stored.name ? [] : notStored('name'),
    !time_zone || time_zone === (stored.timeZone ?? 'UTC') ? [] : notStored('time_zone'),
    balance === null || [null, balance].includes(stored.firstBalance) ? [] : notStored('balance_seconds'),
    api_keys ? compareKeys(api_keys, stored.keys) : [],
    ofEndpoints,
  ].flat()
  return { problems, openingBalance: stored.firstBalance === null ? balance : null, toResume }
}
