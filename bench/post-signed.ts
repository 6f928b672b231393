import { createHmac } from 'node:crypto'
import { request, type Agent } from 'node:https'
import { requestHeaders } from '@/lib/webhooks/deliveries/request-headers'

/** The request that the service would send for this event, with nothing checked or stored. */
export function postSigned(url: string, agent: Agent, { id, type, data }: { id: number; type: string; data: unknown }) {
  const body = JSON.stringify({ id, type, created_at: '2027-01-01T00:00:00+00:00', data })
  const t = Math.floor(Date.now() / 1000)
  const v1 = createHmac('sha256', 'whsec_bare').update(`${t}.${body}`).digest('hex')
  const headers = requestHeaders({ id, type }, `t=${t},v1=${v1}`)
  return new Promise((resolve, reject) =>
    request(url, { method: 'POST', agent, headers }, (response) => response.resume().on('end', resolve))
      .on('error', reject)
      .end(body),
  )
}
