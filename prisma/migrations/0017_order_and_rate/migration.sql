ALTER TABLE endpoints
  ADD COLUMN ordering_id text COLLATE "C",
  ADD COLUMN lined_up_to bigint NOT NULL DEFAULT 0,
  ADD COLUMN max_per_second double precision,
  ADD COLUMN last_start_at timestamptz(6),
  ADD COLUMN last_start_token text;
CREATE INDEX endpoints_ordering_idx ON endpoints (ordering_id) WHERE ordering_id IS NOT NULL;

-- It has no foreign key, which would cost every erased delivery a look-up.
CREATE TABLE line_places (
  ordering_id     text COLLATE "C" NOT NULL,
  line            text COLLATE "C" NOT NULL,
  event_id        bigint NOT NULL,
  delivery_id     bigint NOT NULL,
  partner_id      text COLLATE "C" NOT NULL,
  attempt_count   integer NOT NULL,
  next_attempt_at timestamptz(6) NOT NULL,
  is_first        boolean NOT NULL,
  PRIMARY KEY (ordering_id, line, event_id)
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX line_places_due_idx ON line_places (ordering_id, next_attempt_at, delivery_id) WHERE is_first;
CREATE INDEX line_places_untried_idx ON line_places (ordering_id, event_id) WHERE is_first AND attempt_count = 0;

-- Which events go one at a time. An event of the platform's has its partner as its lesson_key.
-- One that tells of no lesson, balance or partner is a line of its own.
CREATE FUNCTION line_of(id bigint, type text, lesson_key text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN coalesce('about ' || lesson_key, CASE WHEN type LIKE 'balance.%' THEN 'balance' ELSE id::text END);
