import { EVERY_TYPE } from '@/lib/contract/event-types'
import { listDeliveriesOperation } from '@/lib/contract/operations/deliveries'
import { listDeliveries } from '@/lib/webhooks/deliveries/list-deliveries'
import { partnerRoute } from '@/lib/service/http/route'
import { checkSoughtType } from '@/lib/webhooks/event-types/check-type-names'

export const GET = partnerRoute(listDeliveriesOperation, async ({ partnerId, query }) => {
  await checkSoughtType(partnerId, query.type)
  return listDeliveries(partnerId, { ...query, type: query.type === EVERY_TYPE ? undefined : query.type })
})
