import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { answerMetrics } from '@/lib/service/http/answer-metrics'
import { toResponse } from '@/lib/service/http/exchange'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { addSchool } from '../support/in-process-school'
import { needs } from '../support/needs'
import { scratchFolder } from '../support/run-command'
import { startRuntime } from '../support/runtime'
import { PLATFORM_KEY, root } from '../support/service'

const RULES = join(root, 'prometheus/alerts.yml')
const rules = readFileSync(RULES, 'utf8')
const UP = 'up{job="whiteboard-webhooks",instance="a"}'
const FAULTS = 'webhooks_own_faults_total{stage="send"}'

/** Series with a sample a minute, in promtool's notation. */
type Series = Record<string, string>

/** For each alert: the minute at which to look, what must have fired it by then, and near misses that must not. */
const cases: Record<string, [minute: number, fires: Series, ...quiet: Series[]]> = {
  WebhooksDown: [3, { [UP]: '1 1 0 0' }, { [UP]: '1 1 1 0' }],
  WebhooksUnhealthy: [3, { webhooks_healthy: '1 1 0 0' }, { webhooks_healthy: '1 0 1 0' }],
  WebhooksLate: [6, { webhooks_oldest_due_seconds: '61x6' }, { webhooks_oldest_due_seconds: '90 90 90 5 90 90 90' }],
  WebhooksOwnFaults: [7, { [FAULTS]: '0+1x7' }, { [FAULTS]: '0 0 9x5' }, { [FAULTS]: '9 9 0x5' }],
  WebhooksMostEndpointsFailing: [
    20,
    { webhooks_failing_endpoints: '5x16 30x4', webhooks_active_endpoints: '40x20' },
    { webhooks_failing_endpoints: '30x20', webhooks_active_endpoints: '40x20' },
    { webhooks_failing_endpoints: '5x16 15x4', webhooks_active_endpoints: '40x20' },
    { webhooks_failing_endpoints: '0x16 2x4', webhooks_active_endpoints: '2x20' },
  ],
  WebhooksLoggingErrors: [7, { webhooks_logged_errors_total: '0+1x7' }, { webhooks_logged_errors_total: '0 0 9x5' }],
  WebhooksWithoutInngest: [6, { webhooks_inngest_fallback: '1x6' }, { webhooks_inngest_fallback: '0 0 0 1x3' }],
  WebhooksBacklogGrowing: [
    220,
    { webhooks_backlog: '0+10x220' },
    { webhooks_backlog: '0+1x220' },
    { webhooks_backlog: '0x150 5000+100x70' },
  ],
  WebhooksBackupOld: [
    31,
    { webhooks_last_backup_age_seconds: '94000+60x31' },
    { webhooks_last_backup_age_seconds: '86400+60x31' },
  ],
  WebhooksDiskFilling: [11, { webhooks_disk_used_ratio: '0.81x11' }, { webhooks_disk_used_ratio: '0.79x11' }],
  WebhooksNoRoomForBackup: [11, { webhooks_backup_room_ratio: '0.81x11' }, { webhooks_backup_room_ratio: '0.79x11' }],
  WebhooksEventIdsHalfUsed: [
    1,
    { webhooks_last_event_id: '1073741825x1' },
    { webhooks_last_event_id: '1073741823x1' },
    // Ids from 0.1.0 are microseconds, and no warning could help.
    { webhooks_last_event_id: '1798761600000000x1' },
  ],
}

const scenario = (minute: number, series: Series, firing?: string) => ({
  interval: '1m',
  input_series: Object.entries({ [UP]: '1x220', ...series }).map(([series, values]) => ({ series, values })),
  promql_expr_test: [
    {
      expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
      eval_time: `${minute}m`,
      exp_samples: firing ? [{ labels: `{alertname="${firing}"}`, value: 1 }] : [],
    },
  ],
})

test('promtool finds that each alert fires alone on its fault, and none on a near miss', () => {
  const promtool = needs('promtool')
  expect(Object.keys(cases)).toEqual(rules.match(/(?<=alert: )\w+/g))
  const tests = Object.entries(cases).flatMap(([alert, [minute, fires, ...quiet]]) => [
    scenario(minute, fires, alert),
    ...quiet.map((series) => scenario(minute, series)),
  ])
  const file = join(scratchFolder(), 'tests.yml')
  writeFileSync(file, JSON.stringify({ rule_files: [RULES], tests }))
  for (const args of [
    ['check', 'rules', RULES],
    ['test', 'rules', file],
  ]) {
    const { status, stdout, stderr } = spawnSync(promtool, args, { encoding: 'utf8' })
    expect(status, stdout + stderr).toBe(0)
  }
})

test('the service has each metric that the rules read, and the manual lists each alert', async () => {
  onTestFinished((await startRuntime({ env: { BACKUP_DIR: scratchFolder() } })).close)
  const { endpoint } = await addSchool()
  await addSchool()
  await db().endpoint.update({ where: { id: endpoint.id }, data: { lastDeliveredAt: new Date() } })
  runtime().log.error('an error for the test to count')
  runtime().log.warn('no error')

  const scraped = await toResponse(await answerMetrics(new Headers({ authorization: `Bearer ${PLATFORM_KEY}` }))).text()
  for (const name of rules.match(/webhooks_\w+/g)!) expect(scraped).toContain(`# TYPE ${name} `)
  // This runtime's engine is not alive.
  expect(scraped.split('\n')).toEqual(
    expect.arrayContaining(['webhooks_healthy 0', 'webhooks_active_endpoints 1', 'webhooks_logged_errors_total 1']),
  )
  const manual = readFileSync(join(root, 'docs/operations/monitoring.md'), 'utf8')
  for (const alert of Object.keys(cases)) expect(manual).toContain(`\`${alert}\``)
})
