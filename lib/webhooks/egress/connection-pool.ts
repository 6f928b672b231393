import type { TLSSocket } from 'node:tls'
import { LRUCache } from 'lru-cache'

// Under the minute after which load balancers close a quiet connection, and far under what a NAT remembers.
const IDLE_MS = 50_000
// Each takes about 50 KB.
const MOST_IDLE = 4000
// A server's `Keep-Alive: timeout=5` began to run before its answer reached us.
const MARGIN_MS = 1000
const SWEEP_MS = 1000

/** A verified connection to a checked address. */
export interface Connection {
  socket: TLSSocket
  authority: string
  ip: string
  reused: boolean
  idleUntil: number
  /** Set while a request is open. */
  onData: ((chunk: Buffer) => void) | null
}

const isUsable = (connection?: Connection) => !!connection?.socket.writable && connection.idleUntil > performance.now()

/** Keeps connections between requests. Node's `Agent` would, but it copies and joins a request's options many times. */
export function createConnectionPool(onKept: (authority: string, by: 1 | -1) => void) {
  const all = new Set<Connection>()
  const idle = new Map<string, Connection[]>()
  const longestIdleFirst = new Set<Connection>()
  const keeping = new LRUCache<string, true>({ max: 10_000 })
  const sweeper = setInterval(() => {
    const now = performance.now()
    for (const [authority, connections] of idle) {
      for (const { socket, idleUntil } of connections) if (idleUntil <= now) socket.destroy()
      const usable = connections.filter(({ socket }) => socket.writable)
      if (usable.length) idle.set(authority, usable)
      else idle.delete(authority)
    }
  }, SWEEP_MS).unref()

  return {
    add(socket: TLSSocket, authority: string, ip: string): Connection {
      const connection: Connection = { socket, authority, ip, reused: false, idleUntil: 0, onData: null }
      all.add(connection)
      // Bytes that come between requests, such as a parting 408, must not pass for the next answer.
      socket.on('data', (chunk: Buffer) => (connection.onData ? connection.onData(chunk) : socket.destroy()))
      socket.on('close', () => all.delete(connection) && longestIdleFirst.delete(connection)).unref()
      return connection
    },
    hasIdle: (authority: string) => isUsable(idle.get(authority)?.at(-1)),
    /** The one that was used last, so that spare ones run out. */
    take(authority: string): Connection | undefined {
      const connections = idle.get(authority)
      for (let connection; (connection = connections?.pop());) {
        longestIdleFirst.delete(connection)
        if (isUsable(connection)) return connection
        connection.socket.destroy()
      }
    },
    /** After a request has ended. `keepAlive` is that header of its answer. */
    release(connection: Connection, keepAlive: string | string[] | undefined) {
      const { socket, authority } = connection
      const seconds = keepAlive && /\btimeout=(\d+)/.exec(String(keepAlive))?.[1]
      connection.idleUntil = performance.now() + Math.min(IDLE_MS, seconds ? +seconds * 1000 - MARGIN_MS : IDLE_MS)
      if (!isUsable(connection)) return void socket.destroy()
      if (!connection.reused) {
        keeping.set(authority, true)
        onKept(authority, 1)
        socket.once('close', () => onKept(authority, -1))
      }
      connection.reused = true
      if (idle.has(authority)) idle.get(authority)!.push(connection)
      else idle.set(authority, [connection])
      if (longestIdleFirst.add(connection).size <= MOST_IDLE) return
      const [oldest] = longestIdleFirst
      longestIdleFirst.delete(oldest!)
      oldest!.socket.destroy()
    },
    /** Whether this server has left a connection open after its answer. */
    keepsConnections: (authority: string) => keeping.has(authority),
    close() {
      clearInterval(sweeper)
      for (const { socket } of all) socket.destroy()
    },
  }
}
