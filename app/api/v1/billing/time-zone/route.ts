import { putTimeZoneOperation } from '@/lib/contract/operations/billing'
import { putTimeZone } from '@/lib/partners/time-zone'
import { requireAccountOrPlatform } from '@/lib/people/accounts/permissions'
import { partnerRoute } from '@/lib/service/http/route'

export const PUT = partnerRoute(putTimeZoneOperation, ({ caller, signIn, body }) => {
  requireAccountOrPlatform(caller, signIn)
  return putTimeZone(caller, body.time_zone)
})
