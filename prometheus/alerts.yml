# Alerts for a scrape job named whiteboard-webhooks. See docs/operations/monitoring.md.
groups:
  - name: whiteboard-webhooks
    rules:
      - alert: WebhooksDown
        expr: up{job="whiteboard-webhooks"} == 0 or absent(up{job="whiteboard-webhooks"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: An instance gives no metrics. It is down, its database is away, or the scrape's key is wrong.

      - alert: WebhooksUnhealthy
        expr: webhooks_healthy == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: An instance cannot write, or its engine has stopped. GET /api/health says which.

      - alert: WebhooksLate
        expr: max(webhooks_oldest_due_seconds) > 60
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Due deliveries wait over a minute. The service is behind, or one slow endpoint is.

      - alert: WebhooksOwnFaults
        expr: sum by (stage) (increase(webhooks_own_faults_total[3m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Attempts keep failing through a fault of ours. See the stage label, and the log.

      - alert: WebhooksMostEndpointsFailing
        expr: |
          max(webhooks_failing_endpoints) - max(webhooks_failing_endpoints offset 15m)
            > clamp_min(max(webhooks_active_endpoints) / 2, 2)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Most endpoints began to fail at once. Check our clock and our network.

      - alert: WebhooksLoggingErrors
        expr: increase(webhooks_logged_errors_total[3m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: An instance keeps logging errors. Read its log.

      - alert: WebhooksWithoutInngest
        expr: max(webhooks_inngest_fallback) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Inngest is away, and the service delivers by itself. Run whiteboard-webhooks doctor.

      - alert: WebhooksBacklogGrowing
        expr: |
          max(webhooks_backlog) > 1000
            and max(webhooks_backlog) > max(webhooks_backlog offset 1h)
            and max(webhooks_backlog offset 1h) > max(webhooks_backlog offset 2h)
            and max(webhooks_backlog offset 2h) > max(webhooks_backlog offset 3h)
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The backlog has grown for hours. The console shows whose endpoint is paused or dead.

      - alert: WebhooksBackupOld
        expr: max(webhooks_last_backup_age_seconds) > 26 * 3600
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: There has been no good backup for over a day. The console's system page says why.

      - alert: WebhooksDiskFilling
        expr: webhooks_disk_used_ratio > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The embedded database's disk is over 80% full. Add room, or shorten RETENTION.

      - alert: WebhooksNoRoomForBackup
        expr: webhooks_backup_room_ratio > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A backup of the embedded database needs over 80% of the free disk. Add room, or shorten RETENTION.

      - alert: WebhooksEventIdsHalfUsed
        expr: max(webhooks_last_event_id) > 2 ^ 30 < 2 ^ 31
        labels: { severity: warning }
        annotations:
          summary: Event ids are half way to the end of 32 bits. Have partners widen their columns.
