import { builtInTypesOf, EVERY_TYPE, PLATFORM_ID } from '@/lib/contract/event-types'
import { Problem, type Fault } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'

export const unknownType = (partnerId: string, field: string): Fault => ({
  field,
  code: 'invalid_value',
  detail: `must be one of ${builtInTypesOf(partnerId).join(', ')}, or another that GET /event-types lists`,
})

/** Those of the names that mean nothing to this receiver. */
async function findUnknown(partnerId: string, names: string[], where: { deletedAt?: null }) {
  const known: string[] = [EVERY_TYPE, ...builtInTypesOf(partnerId)]
  const others = names.filter((name) => !known.includes(name))
  if (!others.length || partnerId === PLATFORM_ID) return others
  const added = await db().addedEventType.findMany({
    where: { type: { in: others }, ...where },
    select: { type: true },
  })
  return others.filter((name) => !added.some(({ type }) => type === name))
}

/** 422 unless each type of an endpoint's filter exists. A deleted one may stay in the filter that has it. */
export async function checkFilter(partnerId: string, filter: string[] | null | undefined, before: string[] = []) {
  const names = filter?.filter((name) => !before.includes(name)) ?? []
  const unknown = await findUnknown(partnerId, names, { deletedAt: null })
  const faults = unknown.map((name) => unknownType(partnerId, `event_types[${filter!.indexOf(name)}]`))
  if (faults.length) throw Problem.of('invalid_request', faults)
}

/** 422 unless the type that a list is asked for exists or once did, since its events may still be kept. */
export async function checkSoughtType(partnerId: string, type: string | undefined) {
  if (type && (await findUnknown(partnerId, [type], {})).length) {
    throw Problem.of('invalid_request', [unknownType(partnerId, 'type')])
  }
}
