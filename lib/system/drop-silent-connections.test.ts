import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { createDatabase } from '@/e2e/support/postgres'
import { allowSilence, dropSilentConnections } from './drop-silent-connections'

test('connections that fall silent are all dropped, unless their silence is allowed', async () => {
  const url = new URL(await createDatabase())
  const serverPort = Number(url.port)
  const sockets: Socket[] = []
  const relay = createServer((near) => {
    const far = connect(serverPort, '127.0.0.1')
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})))
    near.pipe(far).pipe(near)
  })
  await once(relay.listen(0, '127.0.0.1'), 'listening')
  url.port = String((relay.address() as AddressInfo).port)
  const pool: pg.Pool = new pg.Pool({ connectionString: url.href, onConnect: (client) => void watch(client) })
  const watch = dropSilentConnections(pool, 2000)
  pool.on('error', () => {})
  onTestFinished(async () => {
    await pool.end()
    sockets.forEach((socket) => socket.destroy())
    relay.close()
  })

  const [patient, other] = [await pool.connect(), await pool.connect()]
  other.release()
  allowSilence(patient)
  await patient.query('SELECT pg_sleep(2.5)')
  patient.release()
  expect(pool.idleCount).toBe(2)

  sockets.forEach((socket) => socket.unpipe())
  await expect(pool.query('SELECT 1')).rejects.toThrow('stopped answering')
  await expect.poll(() => pool.totalCount).toBe(0)
  expect((await pool.query('SELECT 1')).rowCount).toBe(1)
})
