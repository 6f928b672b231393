import pg from 'pg'

export interface OpenPool {
  pool: pg.Pool
  close(): Promise<void>
}

/** What the pools of both databases share. */
export function createPool(config: pg.PoolConfig, onConnect: (client: pg.ClientBase) => unknown) {
  const pool = new pg.Pool({ ...config, idleTimeoutMillis: 0, pipeline: true, onConnect })
  // A lost connection fails whatever uses it, and is replaced. Unheard, the event would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
}
