import { erasePartnerOperation, putPartnerOperation } from '@/lib/contract/operations/platform'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { platformPartnerRoute, platformRoute } from '@/lib/service/http/route'
import { putPartner } from '@/lib/partners/put-partner'

export const PUT = platformRoute(putPartnerOperation, ({ params, body }) =>
  putPartner(params.id, body.name, body.time_zone),
)

export const DELETE = platformPartnerRoute(erasePartnerOperation, ({ partnerId }) => erasePartner(partnerId))
