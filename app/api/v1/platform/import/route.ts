import { importPartnersOperation } from '@/lib/contract/operations/import'
import { platformRoute } from '@/lib/service/http/route'
import { importPartners } from '@/lib/service/import/import-partners'

export const POST = platformRoute(importPartnersOperation, ({ actor, body }) => importPartners(actor, body))
