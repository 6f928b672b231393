import type { ImportAnswer, ImportRequest, ImportResult } from '@/lib/contract/import'
import { fieldProblem, isProblem } from '@/lib/contract/problem'
import { lockPartnersByPublicId } from '@/lib/partners/lock-partners'
import type { Actor } from '@/lib/partners/record-audit'
import { transaction } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import { raiseEventIds, readLastEventId } from '@/lib/webhooks/event-ids/raise-event-ids'
import { carryOutPlans } from './carry-out-plans'
import { planImport } from './plan-import'
import { screenPartners } from './screen-partners'
import { createVetter, type VettedPartner } from './vet-endpoints'

/** Partners, keys and endpoints in one transaction. Publishes wait behind it on the embedded database. */
const ROWS_IN_A_PART = 60
const ROWS_IN_A_DRY_PART = 3 * ROWS_IN_A_PART
const IMPORT_LOCK = 7_210_013

interface Candidate {
  partner: VettedPartner
  result: ImportResult
}

/** Takes the next few off the list, and at least one. */
function takePart(candidates: Candidate[], mostRows: number) {
  let rows = 0
  const end = candidates.findIndex(({ partner }) => {
    rows += 1 + (partner.api_keys?.length ?? 0) + (partner.endpoints?.length ?? 0)
    return rows >= mostRows
  })
  return candidates.splice(0, end < 0 ? candidates.length : end + 1)
}

/**
 * As intake, a part takes its turn among publishes, and `inParts` leaves them room between parts. The rest's fair use
 * would pause it for over a second after each.
 */
const importPart = (actor: Actor, partners: VettedPartner[], request: ImportRequest) =>
  transaction(async (tx) => {
    // Or one import could miss a partner that another is making, and then find its keys taken.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${IMPORT_LOCK})`
    const ids = partners.map(({ id }) => id)
    const existingIds = request.dry_run
      ? (await tx.partner.findMany({ where: { publicId: { in: ids } }, select: { id: true } })).map(({ id }) => id)
      : [...(await lockPartnersByPublicId(tx, ids)).values()]
    const plans = await planImport(tx, partners, existingIds, request)
    if (!request.dry_run) await carryOutPlans(tx, actor, plans)
    return plans
  }, 'intake')

export async function importPartners(actor: Actor, request: ImportRequest): Promise<ImportAnswer> {
  const lastEventId = request.last_event_id ?? null
  if (request.resume && lastEventId === null) {
    throw fieldProblem('invalid_request', 'last_event_id', 'is required with resume: receivers drop ids that they know')
  }
  // First, so that no endpoint is live while an id of the old system's can still be drawn.
  if (lastEventId !== null && !request.dry_run) await transaction((tx) => raiseEventIds(tx, lastEventId))

  const vet = createVetter()
  const judged = await Promise.all(
    screenPartners(request.partners).map(async (screened) => {
      const { partner, problems } = screened.partner ? await vet(screened.partner) : { ...screened, partner: undefined }
      const result: ImportResult = { id: screened.id, outcome: 'refused', problems }
      return { partner, result }
    }),
  )

  const candidates = judged.filter((each): each is Candidate => !!each.partner)
  await inParts(async () => {
    const part = takePart(candidates, request.dry_run ? ROWS_IN_A_DRY_PART : ROWS_IN_A_PART)
    if (!part.length) return false
    const partners = part.map(({ partner }) => partner)
    const attempt = () => importPart(actor, partners, request)
    // If another call has made one of them meanwhile, the second attempt sees it.
    const plans = await attempt().catch((error: unknown) => (isProblem(error) ? attempt() : Promise.reject(error)))
    part.forEach(({ result }, index) => {
      result.outcome = plans[index]!.outcome
      result.problems.unshift(...plans[index]!.problems)
    })
    return candidates.length > 0
  })
  const last_event_id = Math.max(await readLastEventId(), lastEventId ?? 0)
  return { results: judged.map(({ result }) => result), last_event_id }
}
