import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { isOwnLookUpFault } from './own-faults'
import { createResolver } from './resolve-name'

const A = 1
const LOOPBACK = { 4: [127, 0, 0, 1], 6: [...Array<number>(15).fill(0), 1] }

// A name server on loopback. The first label of a name says how it behaves.
const server = createSocket('udp4').on('message', (query, peer) => {
  const label = query.toString('latin1', 13, 13 + query.readUInt8(12)).toLowerCase()
  const questionEnd = query.indexOf(0, 12) + 5
  const type = query.readUInt16BE(questionEnd - 4)
  if (label === 'hangs' || (label === 'mute6' && type !== A)) return
  const rcode = { missing: 3, broken: 2 }[label] ?? 0
  const found = !rcode && !(label === 'only6' && type === A)
  const address = LOOPBACK[type === A ? 4 : 6]
  const header = [...query.subarray(0, 2), 0x81, 0x80 + rcode, 0, 1, 0, Number(found), 0, 0, 0, 0]
  const record = found ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, address.length, ...address] : []
  const answer = Buffer.from([...header, ...query.subarray(12, questionEnd), ...record])
  setTimeout(() => server.send(answer, peer.port, peer.address), label === 'slow4' && type === A ? 700 : 0)
})
await once(server.bind(0, '127.0.0.1'), 'listening')

const folder = await mkdtemp(join(tmpdir(), 'hosts-'))
const hostsFile = join(folder, 'hosts')
await writeFile(
  hostsFile,
  '# 127.0.0.9 listed.test\r\n127.0.0.5\tother.test  Listed.test # both.test\r\n::1 listed.test\r\n',
)
const resolve = createResolver({ hostsFile, servers: [`127.0.0.1:${server.address().port}`] })

afterAll(async () => {
  server.close()
  await rm(folder, { recursive: true })
})

test.each([
  ['listed.test', ['127.0.0.5', '::1']],
  ['localhost', ['127.0.0.1', '::1']],
  ['school.localhost', ['127.0.0.1', '::1']],
  ['both.test', ['127.0.0.1', '::1']],
  ['my_school.test', ['127.0.0.1', '::1']],
  ['slow4.test', ['127.0.0.1', '::1']],
  ['only6.test', ['::1']],
  ['mute6.test', ['127.0.0.1']],
])('%s is %j', async (name, addresses) => {
  expect(await resolve(name)).toEqual(addresses)
})

test('an unknown name fails with its code', async () => {
  await expect(resolve('missing.test')).rejects.toMatchObject({ code: 'ENOTFOUND' })
})

test.each([
  ['ECONNREFUSED', 'is not running', null],
  ['EREFUSED', 'refuses us', 5],
  ['ERESOLVERDOWN', 'fails every question', 2],
  ['ERESOLVERDOWN', 'answers nothing', 0],
])('%s: a resolver that %s is a fault of ours', async (code, _how, rcode) => {
  const broken = createSocket('udp4').on('message', (query, peer) => {
    if (rcode) broken.send(Buffer.from([...query.subarray(0, 2), 0x81, 0x80 + rcode, ...query.subarray(4)]), peer.port)
  })
  await once(broken.bind(0, '127.0.0.1'), 'listening')
  const servers = [`127.0.0.1:${broken.address().port}`]
  if (rcode === null) broken.close()
  else onTestFinished(() => void broken.close())
  const error = await createResolver({ hostsFile, servers })('both.test').catch((thrown) => thrown)
  expect([error.code, isOwnLookUpFault(error)]).toEqual([code, true])
})

test("a working resolver's SERVFAIL is the name's fault", async () => {
  const error = await resolve('broken.test').catch((thrown) => thrown)
  expect([error.code, isOwnLookUpFault(error)]).toEqual(['ESERVFAIL', false])
})

test('twenty hanging look-ups hold up neither another name nor the thread pool, and end by themselves', async () => {
  const codes: string[] = []
  const hanging = Array.from({ length: 20 }, (_, n) =>
    resolve(`hangs.${n}.test`).catch((error) => codes.push(error.code)),
  )
  await Promise.all([resolve('both.test'), readFile(hostsFile)])
  expect(codes).toEqual([])
  await Promise.all(hanging)
  expect(codes).toEqual(Array(20).fill('ETIMEOUT'))
})
