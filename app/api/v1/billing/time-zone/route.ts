import { putTimeZoneOperation } from '@/lib/contract/operations/billing'
import { putTimeZone } from '@/lib/partners/time-zone'
import { partnerRoute } from '@/lib/service/http/route'

export const PUT = partnerRoute(putTimeZoneOperation, ({ caller, body }) => putTimeZone(caller, body.time_zone))
