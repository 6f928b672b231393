import { query, startPostgres } from './postgres'
import { waitFor } from './wait'

type Server = Awaited<ReturnType<typeof startPostgres>>

export async function alterSystem({ url }: Server, name: string, value: string) {
  await query(url, `ALTER SYSTEM SET ${name} = '${value}'`)
  await query(url, 'SELECT pg_reload_conf()')
  await waitFor(`${name} to change`, async () => (await query(url, `SHOW ${name}`))[0]![name] === value)
}

/**
 * A primary and a streaming standby, as a provider runs them. With `synchronous`, a commit waits for the standby, so a
 * failover loses none. `url` names both hosts.
 */
export async function startReplicatedPostgres({ fsync = false, synchronous = true } = {}) {
  const primary = await startPostgres({ fsync })
  const standby = await startPostgres({ fsync, standbyOf: primary.url })
  if (synchronous) await alterSystem(primary, 'synchronous_standby_names', '*')
  const streaming = `SELECT FROM pg_stat_replication WHERE state = 'streaming' AND (sync_state = 'sync') = $1`
  await waitFor('the standby', async () => (await query(primary.url, streaming, [synchronous])).length)

  const promote = () => query(standby.url, 'SELECT pg_promote()')
  return {
    url: `postgresql://postgres@127.0.0.1:${primary.port},127.0.0.1:${standby.port}/postgres?target_session_attrs=read-write`,
    primary,
    standby,
    promote,
    /** The primary dies with no warning, and the standby takes its place. */
    failOver: () => primary.crash().then(promote),
    remove: async () => void (await Promise.all([primary.remove(), standby.remove()])),
  }
}
