import { isIPv6 } from 'node:net'
import { resolve } from 'node:path'
import ipaddr from 'ipaddr.js'
import ms, { type StringValue } from 'ms'
import { z } from 'zod'
import { egressVariables, egressSettings } from './egress-settings'
import { inngestSettings } from './inngest-settings'
import { StartupError } from './startup-error'

const duration = (longest: StringValue) =>
  z
    .string()
    .regex(/^\d+(\.\d+)? *(ms|s|m|h|d)$/i, 'must be a duration such as 500ms, 30s, 2m, 6h or 30d')
    .transform((value) => Math.round(ms(value as StringValue)))
    .refine((value) => value > 0 && value <= ms(longest), `must be above 0 and at most ${longest}`)

const commaList = <Item>(item: z.ZodType<Item, string>) =>
  z
    .string()
    .transform((value) => value.split(',').flatMap((part) => part.trim() || []))
    .pipe(z.array(item))

const urlOf = (protocol: RegExp, example: string) => z.url({ protocol, error: `must be a URL such as ${example}` })

const key = z
  .string()
  .min(32, 'must be 32 characters or more')
  .regex(/^[!-~]+$/, 'must be ASCII with no spaces')

const environmentSchema = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: z
    .string()
    .refine((value) => /^\d+$/.test(value) && Number(value) <= 65_535, 'must be a port number, up to 65535')
    .transform(Number)
    .default(3000),
  PUBLIC_URL: urlOf(/^https?$/, 'https://webhooks.example.com')
    .pipe(z.transform((value) => new URL(value)))
    .refine((url) => url.href === `${url.origin}/`, 'must have no path: the service needs a host name of its own')
    .optional(),
  DATA_DIR: z.string().default('./data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//i, 'must be a URL such as postgresql://user:password@host:5432/database')
    .optional(),
  // Docker's --env-file keeps quotes, and only a shell expands ~. Backups would go to a folder of that very name.
  BACKUP_DIR: z
    .string()
    .regex(/^[^"'~]/, 'must be a path with no quotes around it and no ~')
    .optional(),
  BACKUP_KEEP: z
    .string()
    .regex(/^[1-9]\d*$/, 'must be a number of backups, 1 or more')
    .transform(Number)
    .default(7),
  PLATFORM_API_KEY: key.optional(),
  SECRET_KEY: z.string().min(32, 'must be 32 characters or more').optional(),
  INNGEST_EVENT_KEY: z.string().optional(),
  INNGEST_SIGNING_KEY: z.string().optional(),
  INNGEST_SIGNING_KEY_FALLBACK: z.string().optional(),
  INNGEST_SERVE_ORIGIN: urlOf(/^https?$/, 'http://webhooks:3000').optional(),
  INNGEST_BASE_URL: urlOf(/^https?$/, 'http://inngest:8288').optional(),
  INNGEST_SLOW_WORKERS: z
    .string()
    .regex(/^[1-9]\d{0,4}$/, 'must be a whole number from 1 to 99999')
    .transform(Number)
    .optional(),
  INNGEST_DEV: z.union([z.stringbool(), z.url({ protocol: /^https?$/ })], 'must be 1, 0 or a URL').default(false),
  ALLOWED_PRIVATE_CIDRS: commaList(
    z.string().refine((value) => ipaddr.IPv4.isValidCIDRFourPartDecimal(value) || ipaddr.IPv6.isValidCIDR(value), {
      error: ({ input }) => `must be ranges such as 10.0.0.0/8 or ::1/128, and "${String(input)}" is not one`,
    }),
  ).default([]),
  ...egressVariables,
  RETRY_SCHEDULE: commaList(duration('365d'))
    .refine((waits) => waits.length, 'must have at least one wait')
    .prefault('30s,2m,10m,30m,1h,3h,6h,12h'),
  DELIVERY_TIMEOUT: duration('10m').prefault('10s'),
  LESSON_IDLE: duration('1d').prefault('5m'),
  RETENTION: duration('36500d').prefault('30d'),
  SMTP_URL: urlOf(/^smtps?$/, 'smtps://user:password@mail.example.com').optional(),
  MAIL_FROM: z.string().includes('@', 'must be an email address').optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'))
    .default('info'),
})

export type Environment = Record<string, string | undefined>

type Values = z.infer<typeof environmentSchema>

function mailSettings({ SMTP_URL: url, MAIL_FROM: from }: Values) {
  if (!url) return null
  if (!from) throw new StartupError('MAIL_FROM must be set when SMTP_URL is.')
  return { url, from }
}

/** The address at which a server that listens on this host and port is reached from its own machine. */
export function localUrl(host: string, port: number) {
  const name = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`
}

/** Checks the environment. An empty value counts as unset. */
export function parseSettings(environment: Environment) {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined])
  const { data: values, error } = environmentSchema.safeParse(Object.fromEntries(given))
  if (error) throw new StartupError(error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join(' '))
  return {
    host: values.HOST,
    port: values.PORT,
    publicUrl: values.PUBLIC_URL?.origin,
    dataDir: resolve(values.DATA_DIR),
    databaseUrl: values.DATABASE_URL,
    backups: values.BACKUP_DIR ? { folder: resolve(values.BACKUP_DIR), keep: values.BACKUP_KEEP } : null,
    platformApiKey: values.PLATFORM_API_KEY,
    secretKey: values.SECRET_KEY,
    inngest: inngestSettings(values),
    allowedPrivateCidrs: values.ALLOWED_PRIVATE_CIDRS,
    ...egressSettings(values, environment),
    retryScheduleMs: values.RETRY_SCHEDULE,
    deliveryTimeoutMs: values.DELIVERY_TIMEOUT,
    lessonIdleMs: values.LESSON_IDLE,
    retentionMs: values.RETENTION,
    mail: mailSettings(values),
    logLevel: values.LOG_LEVEL,
  }
}

export type GivenSettings = ReturnType<typeof parseSettings>

/** The settings with everything that is generated or derived filled in. `publicUrl` has no trailing slash. */
export type Settings = GivenSettings & { publicUrl: string; platformApiKey: string; secretKey: string }
