import { erasePartnerOperation, putPartnerOperation, renamePartnerOperation } from '@/lib/contract/operations/platform'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { platformPartnerRoute, platformRoute } from '@/lib/service/http/route'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { putPartner } from '@/lib/partners/put-partner'

export const PUT = platformRoute(putPartnerOperation, ({ actor, params, body }) =>
  putPartner(actor, params.id, body.name, body.time_zone),
)

export const PATCH = platformPartnerRoute(renamePartnerOperation, ({ actor, partnerId, params, body }) =>
  withPartnerLock(partnerId, () => putPartner(actor, params.id, body.name, body.time_zone)),
)

export const DELETE = platformPartnerRoute(erasePartnerOperation, ({ caller }) => erasePartner(caller))
