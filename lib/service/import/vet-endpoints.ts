import pLimit from 'p-limit'
import type { ImportedPartner } from '@/lib/contract/import'
import { fieldProblem, isProblem, type Fault } from '@/lib/contract/problem'
import { checkUrl, readUrl, type VettedUrl } from '@/lib/webhooks/endpoints/vet-address'
import { checkFilter } from '@/lib/webhooks/event-types/check-type-names'

const LOOK_UPS_AT_ONCE = 50

type GivenEndpoint = NonNullable<ImportedPartner['endpoints']>[number]
export type VettedEndpoint = GivenEndpoint & { address: VettedUrl }
export type VettedPartner = Omit<ImportedPartner, 'endpoints'> & { endpoints?: VettedEndpoint[] }

/** A name may be down just now, and its school must not be left behind for that. */
const isOnlyWarning = ({ code }: Fault) => code === 'url_unresolvable'

/** Nor for a fault of our own resolver. The address is checked again for every connection. */
const checkHost = (url: string) =>
  checkUrl(url).catch((error: unknown) => {
    if (isProblem(error)) throw error
    throw fieldProblem('url_unresolvable', 'url', `Our own resolver failed on ${new URL(url).hostname}.`)
  })

/** Returns a function that judges a partner's endpoints. It looks names up, so call it outside any transaction. */
export function createVetter() {
  const [lookUps, queries] = [pLimit(LOOK_UPS_AT_ONCE), pLimit(1)]
  const checks = new Map<string, Promise<void>>()
  const once = (subject: string, check: () => Promise<void>) =>
    checks.get(subject) ?? checks.set(subject, check()).get(subject)

  async function vetEndpoint(partnerId: string, endpoint: GivenEndpoint, index: number) {
    let vetted: VettedEndpoint | undefined
    try {
      const address = readUrl(endpoint.url)
      const types = endpoint.event_types
      if (types) await once(JSON.stringify(types), () => queries(() => checkFilter(partnerId, types)))
      vetted = { ...endpoint, address }
      await once(`host ${new URL(address.url).hostname}`, () => lookUps(checkHost, address.url))
      return { vetted }
    } catch (error) {
      const fault = isProblem(error) && error.extra.errors?.[0]
      if (!fault) throw error
      return { vetted, fault: { ...fault, field: `endpoints[${index}].${fault.field}` } }
    }
  }

  return async (given: ImportedPartner): Promise<{ partner?: VettedPartner; problems: Fault[] }> => {
    const verdicts = await Promise.all(given.endpoints?.map((each, index) => vetEndpoint(given.id, each, index)) ?? [])
    const problems = verdicts.flatMap(({ fault }) => fault ?? [])
    if (!problems.every(isOnlyWarning)) return { problems }
    const endpoints = given.endpoints ? verdicts.map(({ vetted }) => vetted!) : undefined
    return { partner: { ...given, endpoints }, problems }
  }
}
