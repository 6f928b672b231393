import { createPartnerTurns, type PartnerTurns } from './partner-turns'

// A connection takes about 2 ms of the sending thread, and nothing else is sent meanwhile. So one begins in a turn of
// the event loop, and one more for each 8 ms of CPU that the process spent on the last.
const TURN_MS_FOR_EACH = 8
// They lengthen the next turn themselves, and on a slow processor that would feed on itself.
const MOST_IN_A_TURN = 8

/** Not the wall clock, on which a connection can take any time when the machine is busy. */
function cpuMs() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** Servers take turns, so a long queue of one's own delays the others no more than this many of its requests do. */
export const COUNTED_OF_A_SERVER = 10

/** Servers that keep their connections open have a lane of their own, since they ask seldom. No server has such a name. */
export const laneNameOf = (keepsConnections: boolean) => (keepsConnections ? 'keeping lane' : 'common lane')

const createLane = (name: string) => ({ name, size: 0, byServer: new Map<string, PartnerTurns>() })

/**
 * Spreads new connections over the turns of the event loop, so that kept-alive traffic goes between them. `onSize` hears
 * how many wait for a server, and in a lane.
 */
export function createHandshakeQueue(onSize: (name: string, size: number) => void) {
  const lanes = [createLane(laneNameOf(true)), createLane(laneNameOf(false))] as const
  let left = 1
  let turnBeganAt: number | undefined

  const isEmpty = () => lanes.every(({ size }) => !size)

  function admitFrom(lane: ReturnType<typeof createLane>) {
    for (const [server, waiting] of lane.byServer) {
      lane.byServer.delete(server)
      waiting.admitNext()
      if (waiting.size()) lane.byServer.set(server, waiting)
      onSize(server, waiting.size())
      if (waiting.size() < COUNTED_OF_A_SERVER) onSize(lane.name, --lane.size)
      return void left--
    }
  }

  function awaitNextTurn() {
    if (turnBeganAt !== undefined) return
    turnBeganAt = cpuMs()
    setImmediate(() => {
      left = Math.min(1 + Math.floor((cpuMs() - turnBeganAt!) / TURN_MS_FOR_EACH), MOST_IN_A_TURN)
      turnBeganAt = undefined
      if (isEmpty()) return void (left = 1)
      while (left > 0 && !isEmpty()) lanes.forEach(admitFrom)
      awaitNextTurn()
    })
  }

  /** Resolves when a connection to this server may be begun. */
  return (server: string, keepsConnections: boolean, partnerId = '') =>
    new Promise<void>((admit) => {
      awaitNextTurn()
      if (left > 0 && isEmpty()) return void (left--, admit())
      const lane = lanes[keepsConnections ? 0 : 1]
      const waiting = lane.byServer.get(server) ?? createPartnerTurns()
      lane.byServer.set(server, waiting)
      waiting.add(partnerId, admit)
      onSize(server, waiting.size())
      if (waiting.size() <= COUNTED_OF_A_SERVER) onSize(lane.name, ++lane.size)
    })
}
