import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** Asks until the answer is truthy, and returns it. An error counts as "not yet". */
export async function waitFor<Value>(what: string, ask: () => Value | Promise<Value>, patienceMs = 80_000) {
  const deadline = Date.now() + patienceMs
  let cause: unknown
  while (Date.now() < deadline) {
    try {
      const value = await ask()
      if (value) return value
    } catch (error) {
      cause = error
    }
    await sleep(50)
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause })
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}
