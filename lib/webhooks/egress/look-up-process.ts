import { spawn } from 'node:child_process'

/** libuv gives look-ups half of its threads. */
export const LOOK_UPS_AT_ONCE = 64

// It is text so that it needs no file beside a bundle. Signals are for the service, which still sends while it drains.
// `process.exit` would wait for the hanging look-ups.
const PROGRAM = `
  const { lookup } = require('node:dns')
  process.title = 'whiteboard-look-ups'
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {})
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  process.on('message', ({ id, name, family }) =>
    lookup(name, { family, all: true }, (error, found = []) =>
      process.send({ id, code: error?.code, addresses: found.map(({ address }) => address) }, () => {})))
  process.send({ id: 0 })`

export interface Question {
  name: string
  /** 0 asks for both. */
  family: 0 | 4
  resolve(addresses: string[]): void
  reject(error: Error): void
}

interface Reply {
  id: number
  code?: string
  addresses: string[]
}

export const lookUpError = (code: string, cause?: unknown) =>
  Object.assign(new Error(`The look-up failed with ${code}.`, { cause }), { code })

/**
 * A process that calls the system's `getaddrinfo`. That call holds a thread of libuv's pool and cannot be cancelled.
 * The pool is one for a process, worker threads included, and has its size before our first line runs. So here two
 * hanging names would stall all others, the database's too.
 */
export function startLookUpProcess(onChange: () => void) {
  const env = { ...process.env, NODE_OPTIONS: '', UV_THREADPOOL_SIZE: String(2 * LOOK_UPS_AT_ONCE) }
  const child = spawn(process.execPath, ['-e', PROGRAM], {
    env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  })
  const open = new Map<number, Question & { askedAt: number }>()
  let lastId = 0
  let readyAt = Infinity
  let ended = false

  function end(error: Error) {
    ended = true
    child.kill('SIGKILL')
    for (const question of open.values()) question.reject(error)
    open.clear()
  }

  function fail(cause: unknown) {
    if (ended) return
    end(lookUpError('ERESOLVERDOWN', cause))
    onChange()
  }

  child.on('error', fail).on('exit', (code, signal) => fail(new Error(`Its process ended with ${code ?? signal}.`)))
  child.on('message', ({ id, code, addresses }: Reply) => {
    if (id === 0) readyAt = performance.now()
    const question = open.get(id)
    open.delete(id)
    if (code) question?.reject(lookUpError(code))
    else question?.resolve([...new Set(addresses)])
    onChange()
  })
  // Whoever waits for an answer has a timer.
  child.unref()
  child.channel?.unref()

  return {
    end,
    hasEnded: () => ended,
    countOpen: () => open.size,
    countOlderThan(ms: number) {
      const before = performance.now() - ms
      return readyAt < before ? [...open.values()].filter(({ askedAt }) => askedAt < before).length : 0
    },
    ask(question: Question) {
      open.set(++lastId, { ...question, askedAt: performance.now() })
      // Out of descriptors, a child has no channel, and its error follows.
      if (child.connected) child.send({ id: lastId, name: question.name, family: question.family })
    },
  }
}

export type LookUpProcess = ReturnType<typeof startLookUpProcess>
