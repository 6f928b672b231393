import { useApiQuery } from '@/lib/portal/ui/api'

/** One live list, shared by the banner and by every page that names an endpoint. */
export const useEndpoints = () => useApiQuery('GET /endpoints', {}, { refetchInterval: 3000 })
