-- Ids and keys are compared byte by byte (COLLATE "C"): that is faster, and the same on every server.

CREATE TYPE delivery_status AS ENUM ('pending', 'delivered', 'undelivered', 'cancelled');
CREATE TYPE attempt_error AS ENUM ('http_status', 'redirect', 'timeout', 'dns', 'blocked_address', 'connection', 'tls');

CREATE TABLE system_values (
  name  text PRIMARY KEY,
  value text NOT NULL
);

CREATE TABLE partners (
  id         text COLLATE "C" PRIMARY KEY,
  name       text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE api_keys (
  id         text COLLATE "C" PRIMARY KEY,
  partner_id text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  name       text NOT NULL,
  hash       text COLLATE "C" NOT NULL UNIQUE,
  ends_with  text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX ON api_keys (partner_id);

CREATE TABLE audit_entries (
  id         bigserial PRIMARY KEY,
  partner_id text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  at         timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  actor_kind text NOT NULL,
  actor_name text NOT NULL,
  action     text NOT NULL,
  target     text NOT NULL,
  fields     text[]
);
CREATE INDEX ON audit_entries (partner_id, id);

CREATE TABLE endpoints (
  id                         text COLLATE "C" PRIMARY KEY,
  partner_id                 text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  url                        text NOT NULL,
  description                text NOT NULL DEFAULT '',
  event_types                text[],
  max_in_flight              integer NOT NULL,
  sandbox                    boolean NOT NULL DEFAULT false,
  paused                     boolean NOT NULL DEFAULT false,
  secret                     text,
  previous_secret            text,
  previous_secret_expires_at timestamptz(3),
  credentials                text,
  created_at                 timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  deleted_at                 timestamptz(3),
  failing_since              timestamptz(3),
  last_attempt_at            timestamptz(3),
  last_delivered_at          timestamptz(3),
  last_undelivered_at        timestamptz(3),
  last_error                 attempt_error,
  last_status_code           integer
) WITH (fillfactor = 50);
CREATE INDEX ON endpoints (partner_id);

CREATE TABLE events (
  partner_id      text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  id              bigserial,
  type            text COLLATE "C" NOT NULL,
  body            text NOT NULL,
  sample          boolean NOT NULL,
  accepted_at     timestamptz(3) NOT NULL,
  idempotency_key text COLLATE "C",
  lesson_key      text COLLATE "C",
  external_key    text COLLATE "C",
  PRIMARY KEY (partner_id, id)
);
CREATE INDEX ON events (partner_id, accepted_at, id);
-- With `sample`, a recovery is counted from the index alone.
CREATE INDEX ON events (partner_id, type, id, sample);
CREATE UNIQUE INDEX events_idempotency_idx ON events (idempotency_key, partner_id) WHERE idempotency_key IS NOT NULL;
CREATE INDEX events_lesson_idx ON events (lesson_key, partner_id) WHERE lesson_key IS NOT NULL;
CREATE INDEX events_external_idx ON events (external_key, partner_id) WHERE external_key IS NOT NULL;

CREATE TABLE deliveries (
  id               bigserial PRIMARY KEY,
  partner_id       text COLLATE "C" NOT NULL,
  event_id         bigint NOT NULL,
  endpoint_id      text COLLATE "C" NOT NULL REFERENCES endpoints ON DELETE CASCADE ON UPDATE CASCADE,
  status           delivery_status NOT NULL DEFAULT 'pending',
  next_attempt_at  timestamptz(6),
  attempt_count    integer NOT NULL DEFAULT 0,
  schedule_step    integer NOT NULL DEFAULT 0,
  ever_delivered   boolean NOT NULL DEFAULT false,
  last_status_code integer,
  last_error       attempt_error,
  UNIQUE (partner_id, event_id, endpoint_id),
  FOREIGN KEY (partner_id, event_id) REFERENCES events ON DELETE CASCADE ON UPDATE CASCADE,
  CONSTRAINT deliveries_due_while_pending CHECK ((status = 'pending') = (next_attempt_at IS NOT NULL))
) WITH (autovacuum_vacuum_scale_factor = 0.02);
-- The last two columns are there for counting a recovery.
CREATE INDEX ON deliveries (endpoint_id, event_id, ever_delivered, next_attempt_at);
CREATE INDEX deliveries_due_idx ON deliveries (endpoint_id, next_attempt_at, id) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX deliveries_open_idx ON deliveries (partner_id, status, event_id) WHERE status <> 'delivered';
CREATE INDEX deliveries_status_code_idx ON deliveries (partner_id, last_status_code, event_id)
  WHERE last_status_code IS NOT NULL;

CREATE TABLE leases (
  endpoint_id text COLLATE "C" NOT NULL,
  delivery_id bigint NOT NULL,
  token       text NOT NULL,
  expires_at  timestamptz(3) NOT NULL,
  PRIMARY KEY (endpoint_id, delivery_id)
);

CREATE TABLE attempts (
  delivery_id   bigint NOT NULL REFERENCES deliveries ON DELETE CASCADE ON UPDATE CASCADE,
  number        integer NOT NULL,
  started_at    timestamptz(3) NOT NULL,
  duration_ms   integer NOT NULL,
  url           text NOT NULL,
  signature     text NOT NULL,
  ip            text,
  status_code   integer,
  response_body text,
  location      text,
  error         attempt_error,
  error_code    text,
  PRIMARY KEY (delivery_id, number)
);

CREATE TABLE attempt_counts (
  endpoint_id  text COLLATE "C" NOT NULL REFERENCES endpoints ON DELETE CASCADE ON UPDATE CASCADE,
  span_seconds integer NOT NULL,
  start        timestamptz(3) NOT NULL,
  delivered    integer NOT NULL,
  failed       integer NOT NULL,
  total_ms     bigint NOT NULL,
  PRIMARY KEY (endpoint_id, span_seconds, start)
) WITH (fillfactor = 80);
