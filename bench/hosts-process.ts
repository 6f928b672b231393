// Many partners' servers, each with an address and a certificate of its own, that close every connection.
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import type { TLSSocket } from 'node:tls'
import { issueCertificate, type Identity } from '@/bin/demo/issue-certificates'
import { now } from './figures'

export type Question = { authority: Identity; hosts: number } | 'count' | 'take'

const fresh = () => ({ arrived: 0, resumed: 0, lastAt: 0 })
let tally = fresh()
export type Tally = typeof tally

async function serve(authority: Identity, index: number) {
  const host = `127.1.${Math.floor(index / 250)}.${(index % 250) + 1}`
  const server = createServer(await issueCertificate(authority, [host]), (request, response) => {
    request.resume().on('end', () => {
      tally.arrived++
      tally.resumed += Number((request.socket as TLSSocket).isSessionReused())
      tally.lastAt = now()
      response.writeHead(204, { Connection: 'close' }).end()
    })
  })
  await once(server.listen(0, host), 'listening')
  return `https://${host}:${(server.address() as AddressInfo).port}/hook`
}

process.on('message', async (question: Question) => {
  if (typeof question === 'object') {
    const urls = []
    for (let index = 0; index < question.hosts; index++) urls.push(await serve(question.authority, index))
    return process.send!(urls)
  }
  process.send!(tally)
  if (question === 'take') tally = fresh()
})
process.on('disconnect', () => process.exit())
