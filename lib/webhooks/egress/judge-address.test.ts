import { expect, test } from 'vitest'
import { createAddressJudge } from './judge-address'

const words = (text: string) => text.trim().split(/\s+/)
const mayConnect = createAddressJudge([])

const notPublic4 = words(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 169.254.0.1 172.16.0.0
  172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.2 192.168.1.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1
  224.0.0.1 240.0.0.1 255.255.255.255`)
const public4 = words('9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 192.31.196.1')

function spellings(ipv4: string): string[] {
  const hex = Buffer.from(ipv4.split('.').map(Number)).toString('hex')
  const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`
  return [ipv4, `::ffff:${ipv4}`, `::ffff:${groups}`, `64:ff9b::${groups}`, `2002:${groups}::1`]
}

test.each(notPublic4)('%s is refused, also inside IPv6', (address) => {
  expect(spellings(address).filter(mayConnect)).toEqual([])
})

test.each(public4)('%s is public, also inside IPv6', (address) => {
  expect(spellings(address).filter(mayConnect)).toEqual(spellings(address))
})

test('IPv6 is public only in the global unicast block, outside its special ranges', () => {
  const refused = words(`:: ::1 ::7f00:1 ::ffff:0:7f00:1 64:ff9b:1::1 100::1 2001::1 2001:2::1 2001:db8::1 3fff::1
    4000::1 5f00::1 fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 nonsense`)
  expect(refused.filter(mayConnect)).toEqual([])
  expect(['2a00::1', '2001:200::1'].every(mayConnect)).toBe(true)
})

test("the operator's ranges open themselves and nothing else", () => {
  const judge = createAddressJudge(['10.1.0.0/16', 'fd00:1::/32'])
  const addresses = ['10.1.2.3', '::ffff:10.1.2.3', 'fd00:1::5', '10.2.0.1', 'fd00:2::5', '127.0.0.1']
  expect(addresses.filter(judge)).toEqual(addresses.slice(0, 3))
})
