import { PassThrough } from 'node:stream'
import { expect, onTestFinished, test } from 'vitest'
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
