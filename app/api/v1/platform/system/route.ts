import { getSystemOperation } from '@/lib/contract/operations/system'
import { platformRoute } from '@/lib/service/http/route'
import { getSystem } from '@/lib/service/status/get-system'

export const GET = platformRoute(getSystemOperation, () => getSystem())
