// A connection takes about 2 ms of this thread, and nothing else is served meanwhile. When other work makes the event
// loop's turns long, one more may begin for each 8 ms, which gives connections about a quarter of the time.
const TURN_MS_FOR_EACH = 8
// They lengthen the next turn themselves, and on a slow processor that would feed on itself.
const MOST_IN_A_TURN = 8

/** Not the wall clock, on which a connection can take any time when the machine is busy. */
function cpuMs() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

type Lane = Map<string, (() => void)[]>

/**
 * Spreads new connections over the turns of the event loop, so that requests and kept-alive traffic go between them.
 * Servers take turns. Those that keep their connections open have a lane of their own, since they ask seldom.
 */
export function createHandshakeQueue() {
  const lanes: [keeping: Lane, others: Lane] = [new Map(), new Map()]
  let left = 1
  let turnBeganAt: number | undefined

  const isEmpty = () => !lanes[0].size && !lanes[1].size

  function admitFrom(lane: Lane) {
    for (const [server, waiting] of lane) {
      lane.delete(server)
      waiting.shift()!()
      if (waiting.length) lane.set(server, waiting)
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
  return (server: string, keepsConnections: boolean) =>
    new Promise<void>((admit) => {
      awaitNextTurn()
      if (left > 0 && isEmpty()) return void (left--, admit())
      const lane = lanes[keepsConnections ? 0 : 1]
      if (lane.has(server)) lane.get(server)!.push(admit)
      else lane.set(server, [admit])
    })
}
