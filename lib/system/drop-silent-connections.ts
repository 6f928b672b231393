import { Socket } from 'node:net'
import type pg from 'pg'

const socketOf = (client: pg.ClientBase) => (client as pg.Client).connection.stream

/** For work that may rightly be silent for long, such as a migration. It holds until the client is released. */
export function allowSilence(client: pg.ClientBase) {
  const socket = socketOf(client)
  if (socket instanceof Socket) socket.setTimeout(0)
}

/**
 * After a failover a connection may stay open and never answer, and everything that shares its commit would wait.
 * Returns the function that begins the watch on a new connection.
 */
export function dropSilentConnections(pool: pg.Pool, patienceMs: number) {
  const idle = new Set<pg.ClientBase>()
  const watch = (client: pg.ClientBase) => (socketOf(client) as Socket).setTimeout(patienceMs)
  pool
    .on('acquire', (client) => {
      idle.delete(client)
      watch(client)
    })
    .on('release', (_error, client) => {
      idle.add(client)
      allowSilence(client)
    })
    .on('remove', (client) => idle.delete(client))

  return (client: pg.ClientBase) =>
    watch(client).once('timeout', () => {
      // The idle ones lead to the same server, and each would take as long to find out.
      for (const one of [client, ...idle]) socketOf(one).destroy(new Error('The database has stopped answering.'))
    })
}
