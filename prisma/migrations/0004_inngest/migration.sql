CREATE TABLE endpoint_runs (
  endpoint_id text COLLATE "C" PRIMARY KEY REFERENCES endpoints ON DELETE CASCADE ON UPDATE CASCADE,
  run_id      text,
  steps       bigint NOT NULL DEFAULT 0,
  woken_at    timestamptz(3),
  busy_until  timestamptz(3)
);
