import { expect, test } from 'vitest'
import { parseSettings } from './settings'

test.each([
  ['HOST', '0.0.0.0'],
  ['HOST', '::'],
  ['HOST', '192.0.2.1'],
  ['PUBLIC_URL', 'https://webhooks.test'],
  ['INNGEST_SERVE_ORIGIN', 'https://127.0.0.1.tunnel.test'],
])('INNGEST_DEV is refused with %s=%s', (name, value) => {
  expect(() => parseSettings({ INNGEST_DEV: '1', [name]: value })).toThrow(new RegExp(`^INNGEST_DEV .* ${name} is`))
  expect(parseSettings({ INNGEST_DEV: '0', [name]: value }).inngest).toBeNull()
})

test.each([{}, { HOST: '::1', PUBLIC_URL: 'http://[::1]:3000' }, { HOST: 'localhost' }])(
  'INNGEST_DEV is taken with %j',
  (more) => expect(parseSettings({ INNGEST_DEV: '1', ...more }).inngest).toMatchObject({ dev: true }),
)

test.each([
  [{}, 2],
  [{ INNGEST_BASE_URL: 'https://api.inngest.com' }, 2],
  [{ INNGEST_BASE_URL: 'http://inngest:8288' }, 50],
  [{ INNGEST_SLOW_WORKERS: '20' }, 20],
])('with %j, slow endpoints share %i workers', (more, slowWorkers) => {
  const keys = { INNGEST_EVENT_KEY: 'key', INNGEST_SIGNING_KEY: 'ab' }
  expect(parseSettings({ ...keys, ...more }).inngest).toMatchObject({ slowWorkers })
})
