import { listSourceIpsOperation } from '@/lib/contract/operations/source-ips'
import { publicRoute } from '@/lib/service/http/route'
import { runtime } from '@/lib/system/runtime'

export const GET = publicRoute(listSourceIpsOperation, async () => ({ data: runtime().settings.egressIps }))
