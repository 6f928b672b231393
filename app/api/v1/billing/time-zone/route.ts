import { putTimeZoneOperation } from '@/lib/contract/operations/billing'
import { putTimeZone } from '@/lib/partners/time-zone'
import { requireAccount } from '@/lib/people/accounts/permissions'
import { partnerRoute } from '@/lib/service/http/route'

export const PUT = partnerRoute(putTimeZoneOperation, ({ caller, signIn, body }) => {
  requireAccount(signIn)
  return putTimeZone(caller, body.time_zone)
})
