import { expect, test } from 'vitest'
import { parseSettings } from './settings'

test('the defaults are the documented ones', () => {
  expect(parseSettings({ DATABASE_URL: '', INNGEST_DEV: '0' })).toMatchObject({
    host: '127.0.0.1',
    port: 3000,
    databaseUrl: undefined,
    inngest: null,
    allowedPrivateCidrs: [],
    deliveryTimeoutMs: 10_000,
    lessonIdleMs: 300_000,
    retentionMs: 30 * 86_400_000,
    mail: null,
  })
})

test('stray spaces, letter case and trailing separators change nothing', () => {
  expect(
    parseSettings({
      PORT: ' 8080\r',
      PUBLIC_URL: 'HTTPS://Hooks.Example.com/',
      RETRY_SCHEDULE: '500ms, 2M ,1.5 h,',
      ALLOWED_PRIVATE_CIDRS: '10.0.0.0/8, ::1/128',
    }),
  ).toMatchObject({
    port: 8080,
    publicUrl: 'https://hooks.example.com',
    retryScheduleMs: [500, 120_000, 5_400_000],
    allowedPrivateCidrs: ['10.0.0.0/8', '::1/128'],
  })
})

test.each([
  ['PORT', '70000'],
  ['PUBLIC_URL', 'hooks.example.com'],
  ['PUBLIC_URL', 'https://example.com/hooks'],
  ['DATABASE_URL', 'mysql://db/x'],
  ['PLATFORM_API_KEY', 'short'],
  ['SECRET_KEY', 'short'],
  ['BACKUP_DIR', '"/mnt/backups"'],
  ['BACKUP_DIR', '~/backups'],
  ['ALLOWED_PRIVATE_CIDRS', '10/8'],
  ['RETRY_SCHEDULE', '30s,2'],
  ['RETRY_SCHEDULE', ','],
  ['DELIVERY_TIMEOUT', '0s'],
  ['RETENTION', '-1d'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name} must`))
})

test('half of a pair names the other half', () => {
  expect(() => parseSettings({ INNGEST_EVENT_KEY: 'key' })).toThrow(/^INNGEST_SIGNING_KEY must be set/)
  expect(() => parseSettings({ SMTP_URL: 'smtp://localhost:1025' })).toThrow(/^MAIL_FROM must be set/)
})
