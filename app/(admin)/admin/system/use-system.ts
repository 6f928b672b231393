import { useApiQuery } from '@/lib/portal/ui/api'

/** The cards share one call. */
export const useSystem = () => useApiQuery('GET /platform/system', {}, { refetchInterval: 10_000 })
