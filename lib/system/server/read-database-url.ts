import { isIPv6 } from 'node:net'
import { unescape } from 'node:querystring'
import type { Environment } from '../settings'
import { StartupError } from '../startup-error'
import { chooseTls } from './choose-tls'

const SESSION_TARGETS = ['any', 'read-write', 'read-only', 'primary', 'standby', 'prefer-standby'] as const

const CONNECT_TIMEOUT_S = 5

/** What libpq reads from the environment and `pg` does not, or not as a list. */
const VARIABLES = {
  host: 'PGHOST',
  port: 'PGPORT',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  channel_binding: 'PGCHANNELBINDING',
  connect_timeout: 'PGCONNECT_TIMEOUT',
}

/** Parameters of libpq that bear on whom we reach or trust, and that `pg` lacks. */
const UNSUPPORTED = ['hostaddr', 'service', 'passfile', 'require_auth', 'requirepeer', 'gssencmode']

const TLS_PARAMETERS = ['ssl', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'sslnegotiation']

/** Whoever wrote `sslMode` or `sslcrl` believes the connection safer than it is. */
const hasNoEffect = ([name, value]: [string, string | undefined]) =>
  value !== 'disable' && (UNSUPPORTED.includes(name) || (/ssl|tls/i.test(name) && !TLS_PARAMETERS.includes(name)))

// Neither `URL` nor the driver's parser takes a list of hosts.
const URL_PARTS =
  /^postgres(?:ql)?:\/\/(?:(?<login>[^/@]*|[^/?]*)@)?(?<hosts>[^/?@]*)(?:\/(?<path>[^?@]*))?(?:\?(?<query>.*))?$/i
const HOST_PARTS = /^(?:\[(?<address>.+)\]|(?<name>[^:[\]]*))(?::(?<port>\d*))?$/
/** The parameters whose value may hold a bare @. In any other, it is the end of a password with a ? in it. */
const FREE_TEXT = /^(user|password|dbname|host|options|\w*application_name|ssl(rootcert|cert|key|password))=/

// It quotes nothing, since any part of a misread URL may be the password.
const malformed = () =>
  new StartupError(
    'DATABASE_URL must be a URL such as postgresql://user:password@host:5432/database, with ports up to 65535. ' +
      'In a password, write / as %2F, ? as %3F and @ as %40.',
  )

/** Every part under libpq's name for it. A named parameter overrides the same part of the address. */
function readParameters(url: string) {
  const parts = URL_PARTS.exec(url)?.groups
  if (!parts || parts.query?.split('&').some((pair) => pair.includes('@') && !FREE_TEXT.test(pair))) throw malformed()
  const [user = '', ...password] = (parts.login ?? '').split(':')
  const hosts = parts.hosts!.split(',').map((host) => HOST_PARTS.exec(host.trim())?.groups)
  if (hosts.includes(undefined)) throw malformed()
  const inAddress = {
    user,
    password: password.join(':'),
    host: hosts.map((host) => host!.address ?? host!.name).join(),
    port: hosts.map((host) => host!.port).join(),
    dbname: parts.path ?? '',
  }
  const all = [
    ...Object.entries(inAddress).map(([name, value]) => [name, unescape(value)] as const),
    ...new URLSearchParams(parts.query),
  ]
  return Object.fromEntries(all.filter(([, value]) => value)) as Record<string, string | undefined>
}

function listHosts(hostList = '', portList = '') {
  const [hosts, ports] = [hostList.split(','), portList.split(',')]
  if (ports.length > 1 && ports.length !== hosts.length) {
    throw new StartupError(
      `DATABASE_URL has ${ports.length} ports for ${hosts.length} hosts. Give one, or one for each.`,
    )
  }
  return hosts.map((host, index) => {
    const port = (ports[index] ?? ports[0]!).trim() || '5432'
    if (!/^\d+$/.test(port) || Number(port) > 65_535) throw malformed()
    return { host: host.trim() || 'localhost', port }
  })
}

/**
 * Reads a URL as libpq does. Each host gets the URLs to try in turn, which name one host and one way to encrypt, and so
 * are within what the driver understands.
 */
export function readDatabaseUrl(url: string, environment: Environment = process.env) {
  const inUrl = readParameters(url)
  const defaults = Object.entries(VARIABLES).map(([name, variable]) => [name, environment[variable] || undefined])
  const all: typeof inUrl = { ...Object.fromEntries(defaults), ...inUrl }
  const sourceOf = (name: keyof typeof VARIABLES) => (inUrl[name] || !all[name] ? 'DATABASE_URL' : VARIABLES[name])
  function oneOf<Value extends string>(
    name: keyof typeof VARIABLES,
    values: readonly Value[],
    given: string | undefined,
  ) {
    if (given === undefined || values.includes(given as Value)) return given as Value | undefined
    throw new StartupError(`${sourceOf(name)} has ${name}=${given}, which must be one of ${values.join(', ')}.`)
  }
  const { host, port, dbname = '', ssl, sslmode, sslrootcert, ...others } = all
  // The driver would take all that follows for something else, and connect to localhost.
  if (/[?#]/.test(dbname)) {
    throw new StartupError("DATABASE_URL has # or ? in its database's name. If that begins a comment, take it out.")
  }
  if (ssl && !['true', '1', 'false', '0', 'no-verify'].includes(ssl)) {
    throw new StartupError(`DATABASE_URL has ssl=${ssl}. Write sslmode in its place, such as sslmode=verify-full.`)
  }

  const modes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'] as const
  const tls = chooseTls({
    mode: oneOf('sslmode', modes, inUrl.sslmode ?? (ssl ? undefined : sslmode)),
    modeSource: sourceOf('sslmode'),
    ssl,
    rootCert: sslrootcert,
    rootCertSource: sourceOf('sslrootcert'),
    hasTlsOptions: Boolean(inUrl.sslrootcert ?? inUrl.sslcert ?? inUrl.sslkey ?? inUrl.sslnegotiation === 'direct'),
    environment,
  })
  const hosts = listHosts(host, port).map((place) => {
    const isSocket = place.host.startsWith('/')
    const urls = (isSocket ? [{ sslmode: 'disable' }] : tls.attempts).map((attempt) => {
      const parameters = Object.entries({ ...others, ...place, ...attempt, uselibpqcompat: 'true' })
      return `postgresql:///${encodeURI(dbname)}?${new URLSearchParams(parameters.filter(([, value]) => value))}`
    })
    return {
      ...place,
      name: `${isIPv6(place.host) ? `[${place.host}]` : place.host}:${place.port}`,
      isSocket,
      urls,
    }
  })

  const warnings = Object.entries(inUrl)
    .filter(hasNoEffect)
    .map(([name]) => `DATABASE_URL's ${name} is not supported, and has no effect.`)
  if (tls.warning && inUrl.uselibpqcompat !== 'true' && hosts.some(({ isSocket }) => !isSocket))
    warnings.push(tls.warning)

  return {
    hosts,
    target: oneOf('target_session_attrs', SESSION_TARGETS, all.target_session_attrs) ?? 'any',
    channelBinding: oneOf('channel_binding', ['disable', 'prefer', 'require'] as const, all.channel_binding),
    // To libpq 0 means for ever, which would keep a dead host from being passed over.
    timeoutMs: 1000 * (Number(all.connect_timeout) > 0 ? Number(all.connect_timeout) : CONNECT_TIMEOUT_S),
    warnings,
  }
}

export type DatabaseUrl = ReturnType<typeof readDatabaseUrl>
