import { useApiQuery } from '@/lib/portal/ui/api'

export const useCheckCounts = () =>
  useApiQuery(
    'GET /platform/endpoint-checks/counts',
    {},
    { refetchInterval: (counts) => (counts?.waiting ? 2000 : 15_000) },
  )
