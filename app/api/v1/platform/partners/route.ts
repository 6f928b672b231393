import { createPartner } from '@/lib/accounts/create-partner'
import { listPartners } from '@/lib/accounts/partner-health'
import { createPartnerOperation, listPartnersOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const GET = platformRoute(listPartnersOperation, ({ query }) => listPartners(query))

export const POST = platformRoute(createPartnerOperation, ({ body }) => createPartner(body))
