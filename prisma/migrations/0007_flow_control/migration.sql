ALTER TABLE endpoints
  ADD COLUMN throttle          jsonb,
  ADD COLUMN next_start_at     timestamptz(6),
  ADD COLUMN timeouts_in_a_row integer NOT NULL DEFAULT 0,
  ADD COLUMN backlog_is_next   boolean NOT NULL DEFAULT false;
UPDATE endpoints SET timeouts_in_a_row = 1 WHERE last_error = 'timeout';

ALTER TABLE deliveries ADD COLUMN test boolean NOT NULL DEFAULT false;
CREATE INDEX deliveries_test_idx ON deliveries (endpoint_id, next_attempt_at, id)
  WHERE test AND next_attempt_at IS NOT NULL;
CREATE INDEX deliveries_untried_idx ON deliveries (endpoint_id, event_id)
  WHERE attempt_count = 0 AND next_attempt_at IS NOT NULL;
