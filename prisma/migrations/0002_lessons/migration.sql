-- The spare room on each page lets a report rewrite its row in place, touching no index.
CREATE TABLE lessons (
  key           text COLLATE "C" PRIMARY KEY,
  partner_id    text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  state         jsonb NOT NULL,
  resting_since timestamptz(3)
) WITH (fillfactor = 80);
CREATE INDEX ON lessons (partner_id);
CREATE INDEX ON lessons (resting_since);

CREATE TABLE lesson_timers (
  lesson_key  text COLLATE "C" PRIMARY KEY REFERENCES lessons ON DELETE CASCADE ON UPDATE CASCADE,
  partner_id  text COLLATE "C" NOT NULL,
  quiet_since timestamptz(3) NOT NULL
);
CREATE INDEX ON lesson_timers (quiet_since);

CREATE TABLE lesson_sessions (
  id              text COLLATE "C" PRIMARY KEY,
  lesson_key      text COLLATE "C" NOT NULL REFERENCES lessons ON DELETE CASCADE ON UPDATE CASCADE,
  partner_id      text COLLATE "C" NOT NULL,
  lesson_id       text NOT NULL,
  external_id     text,
  started_at      timestamptz(3) NOT NULL,
  ended_at        timestamptz(3),
  counted_seconds integer NOT NULL,
  had_video       boolean NOT NULL,
  closed_at       timestamptz(3)
);
CREATE INDEX ON lesson_sessions (lesson_key);
CREATE INDEX ON lesson_sessions (partner_id, started_at, id);
CREATE INDEX ON lesson_sessions (closed_at);

CREATE TABLE lesson_marks (
  session_id text COLLATE "C" NOT NULL REFERENCES lesson_sessions ON DELETE CASCADE ON UPDATE CASCADE,
  number     integer NOT NULL,
  mark       jsonb NOT NULL,
  PRIMARY KEY (session_id, number)
);

CREATE TABLE balances (
  partner_id text COLLATE "C" PRIMARY KEY REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  seconds    bigint NOT NULL
);

CREATE TABLE top_ups (
  partner_id      text COLLATE "C" NOT NULL REFERENCES balances ON DELETE CASCADE ON UPDATE CASCADE,
  idempotency_key text COLLATE "C" NOT NULL,
  seconds         bigint NOT NULL,
  PRIMARY KEY (partner_id, idempotency_key)
);

CREATE TABLE pulse (
  id boolean PRIMARY KEY,
  at timestamptz(3) NOT NULL
);

CREATE TABLE outages (
  started_at timestamptz(3) PRIMARY KEY,
  ended_at   timestamptz(3) NOT NULL
);
CREATE INDEX ON outages (ended_at);
