import type pg from 'pg'
import { createDatabase, query } from './postgres'

export interface PlanNode {
  'Node Type': string
  'Relation Name'?: string
  'Index Name'?: string
  'Actual Rows': number
  'Actual Loops': number
  'Rows Removed by Filter'?: number
  'Shared Hit Blocks': number
  'Shared Read Blocks': number
  Plans?: PlanNode[]
}

export interface Explained {
  'Query Text': string
  Plan: PlanNode
}

/** A database that explains every statement to its client, with what it really read. */
export async function createExplainingDatabase() {
  const url = await createDatabase()
  const settings = {
    session_preload_libraries: 'auto_explain',
    'auto_explain.log_min_duration': 0,
    'auto_explain.log_level': 'notice',
    'auto_explain.log_format': 'json',
    'auto_explain.log_analyze': 'on',
    'auto_explain.log_buffers': 'on',
    'auto_explain.log_timing': 'off',
    // The checks of foreign keys are statements too.
    'auto_explain.log_nested_statements': 'on',
  }
  const name = new URL(url).pathname.slice(1)
  const changes = Object.entries(settings).map(
    ([setting, value]) => `ALTER DATABASE ${name} SET ${setting} = '${value}'`,
  )
  return { url, explain: (on: boolean) => query(url, on ? changes.join(';') : `ALTER DATABASE ${name} RESET ALL`) }
}

/** The plans of all that `work` asks of this pool. */
export async function plansOf(pool: pg.Pool, work: () => Promise<unknown>) {
  const plans: Explained[] = []
  const hear = ({ message = '' }) =>
    message.includes('plan:') && plans.push(JSON.parse(message.slice(message.indexOf('{'))))
  const listen = (client: pg.PoolClient) => client.on('notice', hear)
  const leave = (_error: unknown, client: pg.PoolClient) => client.off('notice', hear)
  pool.on('acquire', listen).on('release', leave)
  await work().finally(() => pool.off('acquire', listen).off('release', leave))
  return plans
}

export const nodesOf = (node: PlanNode): PlanNode[] => [node, ...(node.Plans ?? []).flatMap(nodesOf)]
