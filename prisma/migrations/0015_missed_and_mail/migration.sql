-- The alerts' queue takes every mail.
ALTER TABLE alert_mails RENAME TO mails;
ALTER TABLE mails
  ALTER partner_id DROP NOT NULL,
  ADD COLUMN link_id text COLLATE "C" REFERENCES one_time_links ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX ON mails (link_id);

ALTER TABLE one_time_links ADD COLUMN locale text;

CREATE INDEX audit_entries_target_idx ON audit_entries (target, id) WHERE partner_id = '@platform';

ALTER TABLE endpoints
  ADD COLUMN url_changed_at timestamptz(3),
  ADD COLUMN secret_version integer NOT NULL DEFAULT 1;

ALTER TABLE deliveries ADD COLUMN missed_type text COLLATE "C";
UPDATE deliveries delivery SET missed_type = event.type FROM events event
WHERE delivery.status = 'undelivered' AND NOT delivery.ever_delivered
  AND (event.partner_id, event.id) = (delivery.partner_id, delivery.event_id)
  AND event.type <> 'webhook.test' AND NOT event.sample;
CREATE INDEX deliveries_missed_idx ON deliveries (endpoint_id, missed_type, event_id)
  WHERE missed_type IS NOT NULL AND next_attempt_at IS NULL AND NOT ever_delivered;

-- Tests used to raise the alarm. Those from before deliveries were marked as tests may still be waiting.
UPDATE deliveries delivery SET test = true FROM events event
WHERE delivery.next_attempt_at IS NOT NULL AND NOT delivery.test
  AND (event.partner_id, event.id) = (delivery.partner_id, delivery.event_id)
  AND (event.type = 'webhook.test' OR event.sample);
UPDATE endpoints endpoint SET failing_since = NULL WHERE failing_since IS NOT NULL AND NOT EXISTS (
  SELECT FROM deliveries delivery
  JOIN events event ON (event.partner_id, event.id) = (delivery.partner_id, delivery.event_id)
  JOIN attempts ON delivery_id = delivery.id
  WHERE endpoint_id = endpoint.id AND started_at >= failing_since AND error IS NOT NULL
    AND event.type <> 'webhook.test' AND NOT event.sample);

ALTER TABLE recoveries ADD COLUMN only_missed boolean NOT NULL DEFAULT false;
