ALTER TABLE endpoint_runs ADD COLUMN waiting_since timestamptz(3);

CREATE TABLE inngest_activity (
  id           boolean PRIMARY KEY CHECK (id),
  stepped_at   timestamptz(3),
  silent_since timestamptz(3)
);

CREATE TABLE instances (
  id         text PRIMARY KEY,
  seen_at    timestamptz(3) NOT NULL,
  report     jsonb NOT NULL
);
