import { useApiQuery } from '@/lib/portal/ui/api'

/** A delivery, watched closely while an attempt may still come. */
export const useDelivery = (id: number) =>
  useApiQuery(
    'GET /deliveries/{id}',
    { params: { id } },
    { refetchInterval: (delivery) => (delivery?.status === 'pending' ? 1000 : 10_000) },
  )
