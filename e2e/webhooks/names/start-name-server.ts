import { createSocket } from 'node:dgram'
import { once } from 'node:events'

const A = 1
const [NOERROR, SERVFAIL, NXDOMAIN, REFUSED] = [0, 2, 3, 5]
const ZONE: Record<string, number[]> = {
  'crm.team.svc.test': [127, 0, 0, 11],
  'listed.test': [127, 0, 0, 99],
  'mute6.test': [127, 0, 0, 12],
}

export type Outage = 'silent' | 'failing' | 'refusing'

/** A resolver on loopback's port 53. Names that start with "hangs" get no answer, and "broken" a SERVFAIL. */
export async function startNameServer() {
  const state: { outage?: Outage; asked: string[] } = { asked: [] }
  const server = createSocket({ type: 'udp4', recvBufferSize: 2 ** 21 }).on('message', (query, peer) => {
    const labels = []
    let at = 12
    for (; query[at]; at += query[at]! + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]!))
    const [name, type] = [labels.join('.'), query.readUInt16BE(at + 1)]
    state.asked.push(name)
    if (state.outage === 'silent' || name.startsWith('hangs') || (name === 'mute6.test' && type !== A)) return

    const address = /^ok\d*\.school\.test$/.test(name) ? [127, 0, 0, 1] : ZONE[name]
    const failing = state.outage === 'failing' || name.startsWith('broken')
    const rcode = state.outage === 'refusing' ? REFUSED : failing ? SERVFAIL : address ? NOERROR : NXDOMAIN
    const record = rcode === NOERROR && type === A ? [0xc0, 12, 0, A, 0, 1, 0, 0, 0, 60, 0, 4, ...address!] : []
    const header = [...query.subarray(0, 2), 0x81, 0x80 + rcode, 0, 1, 0, record.length && 1, 0, 0, 0, 0]
    server.send(Buffer.from([...header, ...query.subarray(12, at + 5), ...record]), peer.port, peer.address)
  })
  await once(server.bind(53, '127.0.0.1'), 'listening')
  return { state, stop: () => once(server.close(), 'close') }
}
