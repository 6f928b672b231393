import { createPartner } from '@/lib/service/partners/create-partner'
import { listPartners } from '@/lib/service/partners/partner-health'
import { createPartnerOperation, listPartnersOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'
import { requirePartnerId } from '@/lib/partners/find-partner'

export const GET = platformRoute(listPartnersOperation, ({ query }) => listPartners(query))

export const POST = platformRoute(createPartnerOperation, ({ actor, body }) => createPartner(actor, body), {
  partnerMade: ({ id }) => requirePartnerId(id),
})
