import type { PartnerStatement } from '@/lib/contract/statements'
import { isSchool } from '@/lib/partners/platform-receiver'
import { db } from '@/lib/system/database'
import { drawStatements } from './get-statement'

const PARTNERS_AT_ONCE = 100

/** Every partner's statement and name, by id, from after `cursor`. No connection is held between two reads. */
export async function* walkStatements(month: string, zone: string, cursor = '') {
  for (;;) {
    const partners = await db().partner.findMany({
      where: { ...isSchool, publicId: { gt: cursor } },
      select: { id: true, publicId: true, name: true },
      orderBy: { publicId: 'asc' },
      take: PARTNERS_AT_ONCE,
    })
    const drawn = await drawStatements(
      partners.map(({ id }) => id),
      month,
      zone,
    )
    for (const [index, { publicId, name }] of partners.entries()) {
      cursor = publicId!
      yield { name, statement: { partner_id: cursor, ...drawn[index]!.statement } }
    }
    if (partners.length < PARTNERS_AT_ONCE) return
  }
}

export async function listStatements(month: string, query: { time_zone: string; cursor?: string; limit: number }) {
  const data: PartnerStatement[] = []
  for await (const { statement } of walkStatements(month, query.time_zone, query.cursor)) {
    if (data.length === query.limit) return { data, next_cursor: data.at(-1)!.partner_id }
    data.push(statement)
  }
  return { data, next_cursor: null }
}
