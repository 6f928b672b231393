import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import { cleanKeyword } from '@/lib/contract/fields'
import { fieldName } from '@/lib/contract/problem'
import { addedPublication, builtInPublications, type Publication } from '@/lib/contract/publications'
import { typeLimits } from '@/lib/contract/type-limits'
import { cleanData } from '@/lib/webhooks/event-types/clean-data'
import { findDataCheck } from '@/lib/webhooks/event-types/find-data-check'
import { findRepeats } from '@/lib/service/find-repeats'
import { invalidRequest, tryValidating } from './validate'

/** A batch of added types lets other requests in this often. */
const LONGEST_RUN_MS = 5

const NO_SUCH_TYPE = `must be one of ${[...builtInPublications.keys()].join(', ')}, or a type added with PUT /platform/event-types/{type}`

/** Compiled, it passes a good event several times sooner. */
const builtIn = z.compile(z.discriminatedUnion('type', [...builtInPublications.values()] as [z.ZodObject]))

/** The usual event is good and of a built-in type, and needs nothing more. Any other gives undefined. */
const readUsual = (event: unknown) =>
  builtInPublications.has(Object(event).type) ? (builtIn.safeParse(event).data as Publication | undefined) : undefined

/** With both `data` and `faults`, only its type as it is now stands in its way. */
type Read = ReturnType<typeof tryValidating>

function withCleanData(publication: Publication) {
  const { data, misfit } = cleanData(publication.data)
  return misfit ? undefined : { ...publication, data }
}

function withCleanType(sent: unknown) {
  const { type } = Object(sent) as { type?: unknown }
  const clean = cleanKeyword(type)
  return { type: clean as string, event: clean === type ? sent : { ...(sent as object), type: clean } }
}

async function readAdded(event: unknown, type: unknown, at: PropertyKey[]): Promise<Read> {
  const read = tryValidating(addedPublication, event, at)
  const refusal = (path: PropertyKey[], code: string, detail: string): Read => ({
    data: read.faults ? undefined : withCleanData(read.data as Publication),
    faults: [{ field: fieldName([...at, ...path]), code, detail, index: at[1] as number | undefined }],
  })
  if (typeof type !== 'string') return read
  const check = type.length <= typeLimits.nameLength && /^[\w.-]+$/.test(type) && (await findDataCheck(type))
  if (!check) return refusal(['type'], 'invalid_value', NO_SUCH_TYPE)
  if (read.faults) return read
  const publication = read.data as Publication
  const { data, misfit } = check(publication.data)
  if (misfit) return refusal(['data', ...misfit.path], misfit.code, misfit.detail)
  return { data: { ...publication, data }, faults: undefined }
}

async function readEach(events: unknown[], placeOf: (index: number) => PropertyKey[]) {
  const reads: Read[] = []
  let runningSince = performance.now()
  for (const [index, sent] of events.entries()) {
    const { type, event } = withCleanType(sent)
    const schema = builtInPublications.get(type)
    const read = schema ? tryValidating(schema, event, placeOf(index)) : await readAdded(event, type, placeOf(index))
    reads.push(read)
    if (schema || performance.now() - runningSince < LONGEST_RUN_MS) continue
    await setImmediate()
    runningSince = performance.now()
  }
  // A repeat gives the first event, even if its type has been tightened or deleted since.
  const repeated = await findRepeats(reads.flatMap(({ data, faults }) => (faults && data ? (data as Publication) : [])))
  const faults = reads.flatMap(({ data, faults = [] }) => (repeated.has(data as Publication) ? [] : faults))
  if (faults.length) throw invalidRequest(faults)
  return reads.map(({ data }) => data as Publication)
}

/** The request's `Idempotency-Key` stands in for an event that has no key of its own. */
function withKey(sent: unknown, key: string | undefined) {
  if (!key || !sent || typeof sent !== 'object' || Array.isArray(sent)) return sent
  return { ...sent, idempotency_key: (sent as Publication).idempotency_key ?? key }
}

/** Returns the clean event, or throws a 422. A built-in type asks nothing of the database. */
export async function readPublication(sent: unknown, headerKey?: string) {
  const event = withKey(sent, headerKey)
  return readUsual(event) ?? (await readEach([event], () => []))[0]!
}

/** The same for a batch, whose 422 lists every bad event. */
export async function readPublications(sent: unknown[], headerKey?: string) {
  const events = headerKey ? sent.map((event, index) => withKey(event, `${headerKey}/${index}`)) : sent
  const usual: Publication[] = []
  for (const event of events) {
    const publication = readUsual(event)
    if (!publication) return readEach(events, (index) => ['events', index])
    usual.push(publication)
  }
  return usual
}
