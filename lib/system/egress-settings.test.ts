import { expect, test } from 'vitest'
import { parseSettings } from './settings'

test.each([
  'proxy:3128',
  'socks5://proxy:1080',
  'http://me:12#s3cret@proxy',
  'http://me:s3cret/@proxy',
  'http://proxy/a.pac',
])('EGRESS_PROXY=%s stops the start, and is not quoted', (value) => {
  expect(() => parseSettings({ EGRESS_PROXY: value })).toThrow(/^EGRESS_PROXY must be a URL(?!.*s3cret)/)
})

test.each(['http://proxy', 'HTTPS://me:p%23@[::1]:3128/'])('EGRESS_PROXY=%s is taken', (value) => {
  expect(parseSettings({ EGRESS_PROXY: value, HTTPS_PROXY: value })).toMatchObject({
    egressProxy: value,
    ignoredProxyVariable: undefined,
  })
})

test('EGRESS_IPS takes addresses and ranges, however they are parted', () => {
  const { egressIps } = parseSettings({ EGRESS_IPS: '203.0.113.7, 203.0.113.8/31\n2001:db8::1 203.0.113.7,' })
  expect(egressIps).toEqual(['203.0.113.7', '203.0.113.8/31', '2001:db8::1'])
  expect(() => parseSettings({ EGRESS_IPS: '203.0.113.7,nat.example' })).toThrow(/^EGRESS_IPS .*"nat.example"/)
})
