import { listOperatorsOperation } from '@/lib/contract/operations/roles'
import { listOperators } from '@/lib/people/accounts/operators'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listOperatorsOperation, listOperators)
