import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import type { AddedType, TypeDefinition } from '@/lib/contract/operations/added-types'
import { notFound, typeProblem } from '@/lib/contract/problem'
import { typeLimits } from '@/lib/contract/type-limits'
import { withPlatformLock } from '@/lib/partners/platform-receiver'
import { recordAudit, type Actor } from '@/lib/partners/record-audit'
import { db } from '@/lib/system/database'
import type { AddedEventType } from '@/lib/system/generated/client'
import { outwaitShortCaches } from '@/lib/system/short-cache'
import { vetDefinition } from './vet-definition'

const live = { deletedAt: null }

export const findLiveTypes = () => db().addedEventType.findMany({ where: live, orderBy: { type: 'asc' } })

export const findLiveType = (type: string) => db().addedEventType.findUnique({ where: { type, ...live } })

export const presentAddedType = (row: AddedEventType): AddedType => ({
  type: row.type,
  description: { en: row.descriptionEn, ru: row.descriptionRu ?? undefined },
  schema: JSON.parse(row.schema),
  example: JSON.parse(row.example),
  updated_at: formatTime(row.updatedAt),
})

export const listAddedTypes = async () => ({ data: (await findLiveTypes()).map(presentAddedType) })

const changedFields = (before: AddedType, after: AddedType) =>
  (['description', 'schema', 'example'] as const).filter(
    (field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  )

/** Giving the same definition again, as a deployment does, changes and logs nothing. */
export async function putAddedType(actor: Actor, type: string, { description, ...given }: TypeDefinition) {
  const { inlined, example } = vetDefinition(given.schema, given.example)
  const row: AddedEventType = {
    type,
    descriptionEn: description.en,
    descriptionRu: description.ru || null,
    schema: JSON.stringify(given.schema),
    inlinedSchema: JSON.stringify(inlined),
    example: JSON.stringify(example),
    updatedAt: new Date(),
    ...live,
  }
  const { stored, fields } = await withPlatformLock(async (tx) => {
    const before = await findLiveType(type)
    const fields = before ? changedFields(presentAddedType(before), presentAddedType(row)) : []
    if (before && !fields.length) return { stored: before, fields }
    if (!before && (await tx.addedEventType.count({ where: live })) >= typeLimits.types) {
      const detail = `would be over the limit of ${typeLimits.types} types: delete one`
      throw typeProblem('type', 'too_many_types', detail, typeLimits.types)
    }
    const caller = { partnerId: PLATFORM_ID, actor }
    await recordAudit(tx, caller, before ? 'event_type.changed' : 'event_type.added', type, fields)
    return { stored: await tx.addedEventType.upsert({ where: { type }, create: row, update: row }), fields }
  })
  if (fields.includes('schema')) await outwaitShortCaches()
  return presentAddedType(stored)
}

/** Filters keep its name: one that was emptied would mean the six, which its endpoint never asked for. */
export async function deleteAddedType(actor: Actor, type: string) {
  await withPlatformLock(async (tx) => {
    const { count } = await tx.addedEventType.updateMany({ where: { type, ...live }, data: { deletedAt: new Date() } })
    if (!count) throw notFound('event type', type)
    await recordAudit(tx, { partnerId: PLATFORM_ID, actor }, 'event_type.deleted', type)
  })
  await outwaitShortCaches()
}
