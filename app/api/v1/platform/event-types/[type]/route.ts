import { deleteAddedTypeOperation, putAddedTypeOperation } from '@/lib/contract/operations/added-types'
import { platformRoute } from '@/lib/service/http/route'
import { deleteAddedType, putAddedType } from '@/lib/webhooks/event-types/added-types'

export const PUT = platformRoute(putAddedTypeOperation, ({ actor, params, body }) =>
  putAddedType(actor, params.type, body),
)

export const DELETE = platformRoute(deleteAddedTypeOperation, ({ actor, params }) =>
  deleteAddedType(actor, params.type),
)
