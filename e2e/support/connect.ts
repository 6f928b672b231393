import { expect, onTestFinished } from 'vitest'
import type { ApiClient } from './api'
import { startReceiver, type Handler } from './receiver'
import type { Service } from './service'

export const answering =
  (status: number, body = ''): Handler =>
  (_request, response) =>
    response.writeHead(status).end(body)

/** Waits until the one delivery that fits the filter has this status, and returns it with its attempts. */
export async function settled(api: ApiClient, filter: Record<string, string | number>, status: string) {
  const find = async () => (await api.get(`/deliveries?${new URLSearchParams(filter as Record<string, string>)}`)).data
  await expect.poll(find).toMatchObject([{ status }])
  return api.get(`/deliveries/${(await find())[0].id}`)
}

/** A new partner whose default endpoint is a receiver that lasts as long as the test. */
export async function connectPartner(service: Service, handler?: Handler) {
  const receiver = await startReceiver(handler)
  onTestFinished(receiver.close)
  const partner = await service.addPartner()
  const endpoint = await partner.api.put('/webhook', { url: receiver.url })
  return {
    receiver,
    partner,
    api: partner.api,
    endpoint,
    path: `/endpoints/${endpoint.id}`,
    settled: (eventId: number, status: string) =>
      settled(partner.api, { event_id: eventId, endpoint_id: endpoint.id }, status),
    /** The ids that the receiver has seen, each once, in rising order. */
    received: () => [...new Set(receiver.requests.map(({ event }) => event.id))].sort((a, b) => a - b),
  }
}

export const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id)
