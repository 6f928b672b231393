import assert from 'node:assert'
import type { ApiClient } from '@/e2e/support/api'
import { allOperations } from '@/lib/contract/all-operations'

/** Every read that a partner can make, with the largest pages and the filters that match least. */
export async function partnerReads(api: ApiClient, endpointId: string) {
  const [oldest] = (await api.get('/events?limit=1')).data
  const [delivery] = (await api.get(`/deliveries?event_id=${oldest.id}`)).data
  const [session] = (await api.get('/lesson-sessions?limit=1')).data
  const early = encodeURIComponent(delivery.accepted_at)
  const month = new Date().toISOString().slice(0, 7)
  const ids: Record<string, string> = {
    endpoints: endpointId,
    events: oldest.id,
    deliveries: delivery.id,
    'lesson-sessions': session.id,
    statements: month,
  }
  const queries: Record<string, string[]> = {
    '/endpoints/{id}/recover': ['since=2000-01-01T00:00:00Z'],
    '/stats': ['range=1h', 'range=30d'],
    '/events': ['', 'type=balance.low', 'type=*'],
    '/deliveries': [
      '',
      `endpoint_id=${endpointId}`,
      ...['pending', 'undelivered', 'delivered', 'cancelled'].map((status) => `status=${status}`),
      'status_code=500',
      'type=balance.low',
      'type=participant.joined',
      ...[oldest.id, oldest.data.lesson_id, 'nothing'].map((sought) => `q=${sought}`),
      `since=${early}`,
      `until=${early}`,
      `endpoint_id=${endpointId}&status=undelivered&type=participant.joined`,
      'status=pending&type=balance.low',
    ],
    '/lesson-sessions': ['', 'q=nothing'],
    '/ledger': ['', 'q=nothing', 'kind=adjustment'],
    '/statements/{month}/export': ['format=csv', 'format=xlsx'],
  }
  const reads = allOperations.filter(({ method, access }) => method === 'get' && access === 'partner')
  for (const path of Object.keys(queries))
    assert(
      reads.some((read) => read.path === path),
      `${path} is gone`,
    )
  return reads.flatMap(({ path, query }) =>
    (queries[path] ?? ['']).map((filter) => {
      const parts = [filter, query?.shape.limit && 'limit=1000'].filter(Boolean)
      return `${path.replace(/\{\w+\}/, ids[path.split('/')[1]!]!)}?${parts.join('&')}`
    }),
  )
}
