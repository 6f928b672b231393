import pg from 'pg'
import { StartupError } from '../startup-error'
import { ChannelBoundClient } from './channel-bound-client'
import { explainConnectionFailure } from './explain-connection-failure'
import type { DatabaseUrl } from './read-database-url'

type Role = 'writable' | 'read-only' | 'a standby'

export interface Server {
  name: string
  connectionString: string
  role: Role
  /** Of a writable host among several, else 0. Each promotion begins a later one. */
  timeline: number
}

/** The roles that each `target_session_attrs` looks for, and those that will do if no host has one. */
const TARGETS: Record<DatabaseUrl['target'], [Role[], Role[]]> = {
  // libpq would take the first that answers, but the service has to write.
  any: [['writable'], ['read-only', 'a standby']],
  'read-write': [['writable'], []],
  primary: [['writable'], ['read-only']],
  'read-only': [['read-only', 'a standby'], []],
  standby: [['a standby'], []],
  'prefer-standby': [['a standby'], ['writable', 'read-only']],
}

export async function readRole(client: pg.ClientBase) {
  const { rows } = await client.query<{ role: Role }>(`
    SELECT CASE WHEN pg_is_in_recovery() THEN 'a standby'
      WHEN current_setting('transaction_read_only')::boolean THEN 'read-only' ELSE 'writable' END AS role`)
  return rows[0]!.role
}

export const driverOptions = ({ channelBinding, timeoutMs }: DatabaseUrl) => ({
  Client: channelBinding === 'require' ? ChannelBoundClient : pg.Client,
  enableChannelBinding: channelBinding === 'require' || channelBinding === 'prefer',
  connectionTimeoutMillis: timeoutMs,
})

// Until the next checkpoint, only the record of the recovery names a new timeline.
const READ_TIMELINE = `
  SELECT greatest((pg_control_recovery()).min_recovery_end_timeline, (pg_control_checkpoint()).timeline_id) AS timeline`

async function probe(url: DatabaseUrl, connectionString: string) {
  const { Client, ...options } = driverOptions(url)
  const client = new Client({ ...options, connectionString, query_timeout: url.timeoutMs }).on('error', () => {})
  try {
    await client.connect()
    const role = await readRole(client)
    if (role !== 'writable' || url.hosts.length === 1) return { role, timeline: 0 }
    return { role, ...(await client.query<{ timeline: number }>(READ_TIMELINE)).rows[0]! }
  } finally {
    void client.end()
  }
}

const hasNoTls = ({ message }: Error) => message.includes('does not support SSL')

/** Only a refusal of this way to encrypt leads to the next way. A wrong password is never sent again in the clear. */
const mayTryAnotherWay = (error: NodeJS.ErrnoException) =>
  hasNoTls(error) || /^(28000|EPROTO|ERR_SSL_|UNABLE_TO_|\w*SELF_SIGNED)/.test(error.code ?? '')

async function probeHost(url: DatabaseUrl, { name, urls }: DatabaseUrl['hosts'][number]): Promise<Server> {
  const errors: Error[] = []
  for (const connectionString of urls) {
    try {
      return { name, connectionString, ...(await probe(url, connectionString)) }
    } catch (error) {
      if (!mayTryAnotherWay(error as Error)) throw error
      errors.push(error as Error)
    }
  }
  throw errors.find((error) => !hasNoTls(error)) ?? errors[0]
}

/**
 * Chooses among the hosts. The one in use is left only for one of the role that is looked for. A former primary that
 * comes back writable lacks all that was accepted since, so the latest timeline wins, and an earlier one is refused.
 */
export async function findServer(url: DatabaseUrl, inUse?: Server) {
  const [wanted, tolerated] = TARGETS[url.target]
  const probes = url.hosts.map((host) =>
    probeHost(url, host).catch((error: unknown) => `${host.name}: ${explainConnectionFailure(error)}`),
  )
  const isServer = (found?: Server | string): found is Server => typeof found === 'object'
  const isSuperseded = ({ role, name, timeline }: Server) =>
    role === 'writable' && inUse !== undefined && name !== inUse.name && timeline < inUse.timeline

  const same = await probes[url.hosts.findIndex(({ name }) => name === inUse?.name)]
  if (isServer(same) && wanted.includes(same.role)) return same
  const all = await Promise.all(probes)
  const usable = all.filter(isServer).filter((server) => !isSuperseded(server))
  const best =
    usable.filter(({ role }) => wanted.includes(role)).toSorted((a, b) => b.timeline - a.timeline)[0] ??
    usable.find(({ role, name }) => tolerated.includes(role) && (!inUse || name === inUse.name))
  if (best) return { ...best, timeline: best.timeline || (inUse?.timeline ?? 0) }

  const reasons = all.map((found) => {
    if (!isServer(found)) return found
    return isSuperseded(found)
      ? `${found.name} is a former primary, and lacks later events. Make it a standby.`
      : `${found.name} is ${found.role}, and target_session_attrs is ${url.target}. List the right host.`
  })
  throw new StartupError(`DATABASE_URL cannot be used: ${reasons.join(' ')}`)
}
