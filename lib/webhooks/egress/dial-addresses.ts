import { once } from 'node:events'
import { connect, type Socket } from 'node:net'

/** A connection on its way. Destroying the socket gives it up. */
export interface Dialling {
  socket: Socket
  connected: Promise<unknown>
}

export type Dial = (address: string, port: number) => Dialling

// The 250 ms of RFC 8305 is less than a round trip to a distant school.
const NEXT_ADDRESS_AFTER_MS = 2000

export const SOCKET_OPTIONS = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 1000 }

export const dialDirectly: Dial = (host, port) => {
  const socket = connect({ host, port, ...SOCKET_OPTIONS })
  return { socket, connected: once(socket, 'connect') }
}

/**
 * Tries the next address when one fails or is slow, and takes the first that connects. If none does, it rejects with
 * their errors in order. After `cancel` it never settles.
 */
export function dialAddresses(dial: Dial, addresses: string[], port: number) {
  const dialled: Socket[] = []
  const errors: Error[] = []
  let failures = 0
  let over = false
  let timer: NodeJS.Timeout | undefined

  function cancel(kept?: Socket) {
    over = true
    clearTimeout(timer)
    for (const socket of dialled) if (socket !== kept) socket.destroy()
  }

  const connected = new Promise<{ socket: Socket; address: string }>((resolve, reject) => {
    function dialNext() {
      clearTimeout(timer)
      const index = dialled.length
      const address = addresses[index]
      if (address === undefined) return
      const { socket, connected } = dial(address, port)
      dialled.push(socket)
      if (dialled.length < addresses.length) timer = setTimeout(dialNext, NEXT_ADDRESS_AFTER_MS)
      connected.then(
        () => {
          if (over) return
          cancel(socket)
          resolve({ socket, address })
        },
        (error: Error) => {
          socket.destroy()
          if (over) return
          errors[index] = error
          if (++failures < addresses.length) dialNext()
          else reject(new AggregateError(errors, errors[0]!.message))
        },
      )
    }
    dialNext()
  })

  return { connected, cancel: () => cancel() }
}
