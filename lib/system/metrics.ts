import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client'

export function createMetrics() {
  const registry = new Registry()
  collectDefaultMetrics({ register: registry })
  const named = (name: string, help: string) => ({ name: `webhooks_${name}`, help, registers: [registry] })
  return {
    registry,
    backlog: new Gauge(named('backlog', 'Pending deliveries, on all instances.')),
    oldestDue: new Gauge(
      named('oldest_due_seconds', 'How long the oldest due delivery has waited, where only we hold it up.'),
    ),
    failingEndpoints: new Gauge(
      named('failing_endpoints', 'Endpoints where a real event has failed since the last delivery.'),
    ),
    unfinishedTasks: new Gauge(
      named('unfinished_tasks', 'Erasures, deletions and recoveries that a job has still to finish.'),
    ),
    lastEventId: new Gauge(named('last_event_id', 'The last event id. A 32-bit column takes up to 2147483647.')),
    backupAge: new Gauge(named('last_backup_age_seconds', 'The age of the last good daily backup.')),
    attempts: new Counter({ ...named('attempts_total', 'Attempts made by this instance.'), labelNames: ['outcome'] }),
    ownFaults: new Counter({
      ...named('own_faults_total', 'Attempts that did not count, through a fault of this instance.'),
      labelNames: ['stage'],
    }),
    activeEndpoints: new Gauge(named('active_endpoints', 'Endpoints that took an event in the last hour.')),
    healthy: new Gauge(named('healthy', "1 while this instance's health is 200.")),
    diskUsed: new Gauge(named('disk_used_ratio', "How full the embedded database's disk is.")),
    backupRoom: new Gauge(
      named('backup_room_ratio', 'The share of the free disk that a backup of the running embedded database needs.'),
    ),
    loggedErrors: new Counter(named('logged_errors_total', 'Errors that this instance logged.')),
    inngestFallback: new Gauge(named('inngest_fallback', '1 while Inngest is away and this instance does its work.')),
    fallbackSteps: new Counter(named('fallback_steps_total', 'Steps that this instance ran because Inngest did not.')),
    attemptDuration: new Histogram(named('attempt_duration_seconds', 'How long an attempt took.')),
    latency: new Histogram({
      ...named('first_attempt_latency_seconds', "From an event's acceptance to the start of its first attempt."),
      buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, 300],
    }),
  }
}

export type Metrics = ReturnType<typeof createMetrics>
