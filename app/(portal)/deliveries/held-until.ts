import type { Delivery } from '@/lib/contract/deliveries'
import type { Endpoint } from '@/lib/contract/endpoints'

/** When the hold that binds this delivery ends, or null if none does. A test ignores a hold. */
export const heldUntilOf = ({ sample, type }: Delivery, endpoint?: Endpoint) =>
  sample || type === 'webhook.test' ? null : (endpoint?.health.held_until ?? null)
