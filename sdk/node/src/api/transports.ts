import { request as httpRequest, type Agent } from 'node:http'
import { request as httpsRequest } from 'node:https'
import type { Transport } from './connection'

export const overFetch: Transport = async (url, request) => {
  const response = await fetch(url, { ...request, redirect: 'manual' })
  const body = new Uint8Array(await response.arrayBuffer())
  return { status: response.status, header: (name) => response.headers.get(name) ?? undefined, body }
}

/** For a platform's volume: it takes far less CPU than `fetch`. */
export const overHttp =
  (agent?: Agent): Transport =>
  (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      const send = url.protocol === 'https:' ? httpsRequest : httpRequest
      send(url, { ...options, agent }, (response) => {
        const chunks: Buffer[] = []
        response.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject)
        response.on('end', () =>
          resolve({
            status: response.statusCode!,
            header: (name) => response.headers[name],
            body: Buffer.concat(chunks),
          }),
        )
      })
        .on('error', reject)
        .end(body)
    })
