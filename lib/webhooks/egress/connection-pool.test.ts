import { PassThrough } from 'node:stream'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createConnectionPool } from './connection-pool'

test('past 4,000 idle connections the longest idle is closed, and never one in use', () => {
  const pool = createConnectionPool(() => {})
  onTestFinished(pool.close)
  const connections = Array.from({ length: 4002 }, (_, host) =>
    pool.add(Object.assign(new PassThrough(), { unref() {} }), `host ${host}`, '127.0.0.1'),
  )
  pool.release(connections[0])
  expect(pool.take('host 0')).toBe(connections[0])
  for (const connection of connections.slice(1)) pool.release(connection)
  expect(connections.filter(({ socket }) => socket.destroyed).map(({ authority }) => authority)).toEqual(['host 1'])
  expect(pool.take('host 1')).toBeUndefined()
})

test('a connection that its server is about to close is not kept, and does not pass for idle', () => {
  const onKept = vi.fn()
  const pool = createConnectionPool(onKept)
  onTestFinished(pool.close)
  const connection = pool.add(Object.assign(new PassThrough(), { unref() {} }), 'host', '127.0.0.1')
  pool.release(connection, 'timeout=1')
  expect([connection.socket.destroyed, pool.hasIdle('host'), pool.keepsConnections('host')]).toEqual([
    true,
    false,
    false,
  ])
  expect(onKept).not.toHaveBeenCalled()
})
