import { describeAddedType, describeBuiltInType, sampleOf } from '@/lib/contract/catalog'
import { builtInTypesOf, isBuiltIn, PLATFORM_ID } from '@/lib/contract/event-types'
import type { AnyContent } from '@/lib/contract/events'
import { Problem } from '@/lib/contract/problem'
import { runtime } from '@/lib/system/runtime'
import { findLiveType, findLiveTypes, presentAddedType } from './added-types'
import { unknownType } from './check-type-names'

export async function describeAddedTypes() {
  const rows = await findLiveTypes()
  return rows.map((row) =>
    describeAddedType(row.type, { ...presentAddedType(row), schema: JSON.parse(row.inlinedSchema) }),
  )
}

/** Every type that this receiver can get. */
export const readCatalog = async (partnerId: string) => [
  ...builtInTypesOf(partnerId).map((type) => describeBuiltInType(type, runtime().settings.lessonIdleMs)),
  ...(partnerId === PLATFORM_ID ? [] : await describeAddedTypes()),
]

/** 422 unless the type is in this receiver's catalog. */
export async function makeSample(partnerId: string, type: string): Promise<AnyContent> {
  if (isBuiltIn(type) && builtInTypesOf(partnerId).includes(type)) return sampleOf(type, new Date())
  const row = partnerId === PLATFORM_ID ? null : await findLiveType(type)
  if (!row) throw Problem.of('invalid_request', [unknownType(partnerId, 'type')])
  return { type, data: presentAddedType(row).example }
}
