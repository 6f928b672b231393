import { listAddedTypesOperation } from '@/lib/contract/operations/added-types'
import { platformRoute } from '@/lib/service/http/route'
import { listAddedTypes } from '@/lib/webhooks/event-types/added-types'

export const GET = platformRoute(listAddedTypesOperation, listAddedTypes)
