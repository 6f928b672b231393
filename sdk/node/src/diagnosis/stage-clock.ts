import type { ClientRequest } from 'node:http'
import type { Socket } from 'node:net'
import type { Stage, Timings } from './stages'

/** Follows one request through its stages. It is a class because there is one for every attempt. */
export class StageClock {
  private since = performance.now()
  private readonly timings: Timings = {}

  constructor(public stage: Stage) {}

  private watchSocket(socket: Socket) {
    if (!socket.connecting) return void (this.stage = 'request')
    socket.once('lookup', (error) => error || this.enter('connection'))
    socket.once('connect', () => this.enter('encrypted' in socket ? 'handshake' : 'request'))
    socket.once('secureConnect', () => this.enter('request'))
  }

  watchRequest(request: ClientRequest) {
    request.on('socket', (socket) => this.watchSocket(socket))
    this.watchSending(request)
  }

  watchSending(request: ClientRequest) {
    // Node also says "finish" of a request that it has thrown away unsent.
    request.on('finish', () => this.stage === 'request' && !request.destroyed && this.enter('answer'))
  }

  /** The times so far, with the present stage's up to now. */
  read(): Timings {
    return { ...this.timings, [this.stage]: Math.round(performance.now() - this.since) }
  }

  enter(stage: Stage) {
    if (stage === this.stage) return
    const now = performance.now()
    this.timings[this.stage] = Math.round(now - this.since)
    this.stage = stage
    this.since = now
  }
}
