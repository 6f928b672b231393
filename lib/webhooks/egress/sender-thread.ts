import { parentPort, Worker, workerData, type MessagePort } from 'node:worker_threads'
import { createSender, type Sender, type SenderListener, type SenderOptions } from './create-sender'

type Call = [id: number, method: keyof Sender, args: unknown[]]
type Reply =
  [kind: 'result' | 'fault', id: number, value: unknown] | [kind: 'news', of: keyof SenderListener, args: unknown[]]

const ENDED = 'The sending thread has ended.'

/** Gathers what is said until `later` into one message, which costs about as much as a request does. */
function gatherFor<Message>(port: Pick<MessagePort, 'postMessage'>, later: (flush: () => void) => void) {
  const gathered: Message[] = []
  const flush = () => port.postMessage(gathered.splice(0))
  return (message: Message) => void (gathered.push(message) === 1 && later(flush))
}

/** A sender whose sockets, handshakes and timers are on another thread. An uncaught error there is one here too. */
export function startSenderThread(script: string, options: SenderOptions, listener: SenderListener): Sender {
  // With less, requests that take 200 ms outlive two collections. More, as newer Nodes give, only costs memory.
  const worker = new Worker(script, { workerData: options, resourceLimits: { maxYoungGenerationSizeMb: 48 } })
  const send = gatherFor<Call>(worker, process.nextTick)
  const open = new Map<number, { resolve(result: never): void; reject(error: Error): void }>()
  let lastId = 0
  let ended = false

  worker.on('message', (replies: Reply[]) => {
    for (const [kind, key, value] of replies) {
      if (kind === 'news') {
        Reflect.apply(listener[key], listener, value)
        continue
      }
      const { resolve, reject } = open.get(key)!
      open.delete(key)
      if (kind === 'result') resolve(value as never)
      else reject(Object.assign(new Error(), value))
    }
  })
  worker.on('exit', () => {
    ended = true
    for (const { reject } of open.values()) reject(new Error(ENDED))
  })
  worker.unref()

  const terminate = () => worker.terminate()
  const remote =
    (method: keyof Sender) =>
    (...args: unknown[]) =>
      new Promise<never>((resolve, reject) => {
        if (ended) throw new Error(ENDED)
        open.set(++lastId, { resolve, reject })
        send([lastId, method, args])
      })

  return {
    post: remote('post'),
    readClock: remote('readClock'),
    checkHost: remote('checkHost'),
    inspectCertificate: remote('inspectCertificate'),
    // Closing first ends the process that looks names up.
    close: () => void remote('close')().then(terminate, terminate),
  }
}

/** The other end, for the thread's script to call. */
export function serveSender() {
  const port = parentPort!
  const reply = gatherFor<Reply>(port, setImmediate)
  const sender = createSender(workerData as SenderOptions, {
    queueChanged: (...args) => reply(['news', 'queueChanged', args]),
    keptChanged: (...args) => reply(['news', 'keptChanged', args]),
  })

  async function answer([id, method, args]: Call) {
    try {
      reply(['result', id, await Reflect.apply(sender[method], sender, args)])
    } catch (error) {
      // A cloned error would lose its name and code.
      const { name, message, stack, code, cause } = error as NodeJS.ErrnoException
      reply(['fault', id, { name, message, stack, code, cause }])
    }
  }

  port.on('message', (calls: Call[]) => calls.forEach(answer))
}
