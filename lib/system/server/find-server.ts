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

async function probe(url: DatabaseUrl, connectionString: string) {
  const { Client, ...options } = driverOptions(url)
  const client = new Client({ ...options, connectionString, query_timeout: url.timeoutMs }).on('error', () => {})
  try {
    await client.connect()
    return await readRole(client)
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
      return { name, connectionString, role: await probe(url, connectionString) }
    } catch (error) {
      if (!mayTryAnotherWay(error as Error)) throw error
      errors.push(error as Error)
    }
  }
  throw errors.find((error) => !hasNoTls(error)) ?? errors[0]
}

/**
 * Tries the hosts in turn. The one in use comes first, so that a former primary which returns is not gone back to, and it
 * is left only for a host of the role that is looked for.
 */
export async function findServer(url: DatabaseUrl, inUse?: Server) {
  const [wanted, tolerated] = TARGETS[url.target]
  const hosts = url.hosts.toSorted((a, b) => Number(b.name === inUse?.name) - Number(a.name === inUse?.name))
  const failures: string[] = []
  let secondBest: Server | undefined
  for (const host of hosts) {
    try {
      const server = await probeHost(url, host)
      if (wanted.includes(server.role)) return server
      if (tolerated.includes(server.role) && server.name === (inUse ?? server).name) secondBest ??= server
      failures.push(`${host.name} is ${server.role}, and target_session_attrs is ${url.target}. List the right host.`)
    } catch (error) {
      failures.push(`${host.name}: ${explainConnectionFailure(error)}`)
    }
  }
  if (secondBest) return secondBest
  throw new StartupError(`DATABASE_URL cannot be used: ${failures.join(' ')}`)
}
