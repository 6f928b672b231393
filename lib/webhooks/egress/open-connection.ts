import type { TLSSocket } from 'node:tls'
import type { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Silence } from './classify-failure'
import { dialAddresses, type Dial } from './dial-addresses'
import type { Guard } from './guard-connection'
import type { NetworkError } from './own-faults'
import { CertificateError, createHandshaker } from './shake-hands'
import type { UrlParts } from './split-url'

export type Opening = { socket: TLSSocket; ip: string } | ({ socket: null } & Silence)

export type OpenConnection = (parts: UrlParts, deadline: number, clock: StageClock, resume: boolean) => Promise<Opening>

/** Every connection to a partner is made here: to an address just checked, and verified before it is handed out. */
export function createConnector(guard: Guard, dial: Dial, ca?: string | string[]) {
  const shakeHands = createHandshaker(ca)
  const unfinished = new Set<() => void>()

  const open: OpenConnection = (parts, deadline, clock, resume) =>
    new Promise((resolve) => {
      let ip: string | null = null
      let cancelStage = () => {}

      function finish(opening: Opening) {
        clearTimeout(timer)
        unfinished.delete(giveUp)
        resolve(opening)
      }

      function giveUp() {
        cancelStage()
        finish({ socket: null, ip, error: null })
      }

      async function connect(addresses: string[], mayResume: boolean): Promise<Opening> {
        if (!unfinished.has(giveUp)) throw new Error('The connection was given up.')
        clock.enter('connection')
        const dialling = dialAddresses(dial, addresses, parts.port)
        cancelStage = dialling.cancel
        const { socket: transport, address } = await dialling.connected
        ip = address

        clock.enter('handshake')
        const { socket, verified, offeredSession } = shakeHands(transport, parts, mayResume)
        cancelStage = () => socket.destroy()
        try {
          await verified
        } catch (error) {
          socket.destroy()
          // Some servers break off when they are offered a session that they no longer know.
          if (offeredSession && !(error instanceof CertificateError)) return connect(addresses, false)
          throw error
        }
        clock.enter('request')
        return { socket, ip: address }
      }

      const timer = setTimeout(giveUp, deadline - Date.now())
      unfinished.add(giveUp)
      guard
        .addressesOf(parts.host, deadline)
        .then((addresses) => connect(addresses, resume))
        .then(finish, (error: NetworkError) => finish({ socket: null, ip, error }))
    })

  return { open, close: () => unfinished.forEach((giveUp) => giveUp()) }
}
