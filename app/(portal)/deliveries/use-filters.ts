import { parseAsIsoDateTime, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import type { Delivery } from '@/lib/contract/deliveries'

export const statuses = ['delivered', 'pending', 'undelivered', 'cancelled'] satisfies Delivery['status'][]

export const STATUS_CODE = /^\s*[1-9]\d\d\s*$/

/** The log's filters. They live in the URL, under the API's own names. */
export const useFilters = () =>
  useQueryStates({
    q: parseAsString,
    match: parseAsStringLiteral(['whole', 'part']),
    status: parseAsStringLiteral(statuses),
    type: parseAsString,
    endpoint_id: parseAsString,
    status_code: parseAsString,
    since: parseAsIsoDateTime,
    until: parseAsIsoDateTime,
  })
