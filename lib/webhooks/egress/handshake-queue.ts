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

/** Servers that keep their connections open have a lane of their own, since they ask seldom. */
export type LaneName = 'keeping' | 'others'

const createLane = (name: LaneName) => ({ name, size: 0, byServer: new Map<string, (() => void)[]>() })

/** Spreads new connections over the turns of the event loop, so that kept-alive traffic goes between them. Servers take turns. */
export function createHandshakeQueue(onSize: (lane: LaneName, size: number) => void) {
  const lanes = { keeping: createLane('keeping'), others: createLane('others') }
  let left = 1
  let turnBeganAt: number | undefined

  const isEmpty = () => !lanes.keeping.size && !lanes.others.size

  function admitFrom(lane: ReturnType<typeof createLane>) {
    for (const [server, waiting] of lane.byServer) {
      lane.byServer.delete(server)
      waiting.shift()!()
      if (waiting.length) lane.byServer.set(server, waiting)
      onSize(lane.name, --lane.size)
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
      while (left > 0 && !isEmpty()) Object.values(lanes).forEach(admitFrom)
      awaitNextTurn()
    })
  }

  /** Resolves when a connection to this server may be begun. */
  return (server: string, name: LaneName) =>
    new Promise<void>((admit) => {
      awaitNextTurn()
      if (left > 0 && isEmpty()) return void (left--, admit())
      const lane = lanes[name]
      if (!lane.byServer.get(server)?.push(admit)) lane.byServer.set(server, [admit])
      onSize(name, ++lane.size)
    })
}
