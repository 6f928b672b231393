import { Duplex } from 'node:stream'
import type { Worker } from 'node:worker_threads'

/** The thread's last message, if the database cannot go on. */
export interface Death {
  cause: string
}

export const deathError = ({ cause }: Death) => new Error(`The embedded database stopped: ${cause}`)

/** Stands in for the TCP socket of `pg`, and carries its bytes to the database's thread. */
export class ThreadSocket extends Duplex {
  private thread?: Worker
  private readonly receive = (message: Uint8Array | Death) =>
    'cause' in message ? this.destroy(deathError(message)) : this.push(Buffer.from(message.buffer))
  private readonly lose = () => this.destroy()

  constructor(private readonly findThread: () => Promise<Worker>) {
    super()
  }

  setNoDelay() {}

  ref() {}

  connect() {
    this.findThread().then(
      (thread) => {
        this.thread = thread.on('message', this.receive).on('exit', this.lose)
        this.emit('connect')
      },
      (error: Error) => this.destroy(error),
    )
  }

  override _read() {}

  // `pg` corks the messages of one query, so they arrive here, and at the database, together.
  override _writev(writes: { chunk: Buffer }[], done: () => void) {
    const bytes = new Uint8Array(Buffer.concat(writes.map(({ chunk }) => chunk)))
    this.thread?.postMessage(bytes, [bytes.buffer])
    done()
  }

  override _final(done: () => void) {
    done()
    this.destroy()
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void) {
    this.thread?.off('message', this.receive).off('exit', this.lose)
    done(error)
  }
}
