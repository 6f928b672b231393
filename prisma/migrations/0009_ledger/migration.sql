-- With no default, an instance of the release before cannot write a balance behind the ledger's back.
ALTER TABLE balances ADD COLUMN open_session_seconds bigint NOT NULL DEFAULT 0;
ALTER TABLE balances ALTER COLUMN open_session_seconds DROP DEFAULT;
-- Its top-up only updates the balance, but fails without this table.
ALTER TABLE top_ups RENAME TO top_ups_before_ledger;

CREATE TABLE ledger_entries (
  partner_id               text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE,
  id                       bigint NOT NULL,
  kind                     text NOT NULL,
  booked_at                timestamptz(3) NOT NULL,
  seconds                  bigint NOT NULL,
  balance_after            bigint,
  reason                   text,
  reference                text,
  actor_kind               text,
  actor_name               text,
  set_to                   bigint,
  session_id               text COLLATE "C",
  lesson_id                text,
  external_id              text,
  started_at               timestamptz(3),
  ended_at                 timestamptz(3),
  minutes                  integer,
  mode                     text,
  counted_seconds          integer,
  uncovered_seconds        integer,
  unmetered_seconds        integer,
  reference_key            text COLLATE "C",
  lesson_key               text COLLATE "C",
  external_key             text COLLATE "C",
  total_top_up_seconds     bigint NOT NULL DEFAULT 0,
  total_adjustment_seconds bigint NOT NULL DEFAULT 0,
  total_charged_seconds    bigint NOT NULL DEFAULT 0,
  total_uncovered_seconds  bigint NOT NULL DEFAULT 0,
  total_unmetered_seconds  bigint NOT NULL DEFAULT 0,
  total_sessions           bigint NOT NULL DEFAULT 0,
  total_full_minutes       bigint NOT NULL DEFAULT 0,
  total_board_minutes      bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (partner_id, id)
);
CREATE INDEX ON ledger_entries (partner_id, booked_at, id);
CREATE INDEX ON ledger_entries (partner_id, lesson_key, id) WHERE lesson_key IS NOT NULL;
CREATE INDEX ON ledger_entries (session_id) WHERE session_id IS NOT NULL;
CREATE UNIQUE INDEX ON ledger_entries (partner_id, reference_key) WHERE reference_key IS NOT NULL;

INSERT INTO ledger_entries (partner_id, id, kind, booked_at, seconds, balance_after, total_adjustment_seconds)
SELECT partner_id, 1, 'opening', date_trunc('milliseconds', now()), seconds, seconds, seconds FROM balances;

-- A session that is open now has been charged nothing that the ledger knows of.
ALTER TABLE lesson_sessions ADD charged_seconds integer, ADD uncovered_seconds integer, ADD refunded_seconds bigint;

CREATE TABLE sessions_before_ledger (
  lesson_key text COLLATE "C" NOT NULL,
  started_at timestamptz(3) NOT NULL,
  ended_at   timestamptz(3) NOT NULL,
  partner_id text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE,
  PRIMARY KEY (lesson_key, started_at)
);
CREATE INDEX ON sessions_before_ledger (partner_id);
INSERT INTO sessions_before_ledger
SELECT lesson_key, started_at, ended_at, partner_id FROM lesson_sessions WHERE ended_at IS NOT NULL;

CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF NOT EXISTS (SELECT FROM partners WHERE id = OLD.partner_id AND erased_at IS NULL) THEN RETURN OLD; END IF;
  ELSIF TG_OP = 'TRUNCATE' THEN
    -- A restore empties every table of a new database before it fills them.
    IF NOT EXISTS (SELECT FROM ledger_entries) THEN RETURN NULL; END IF;
  END IF;
  RAISE 'A ledger entry never changes, and is erased only with its partner.'
    USING ERRCODE = 'restrict_violation', HINT = 'Book an adjustment instead.';
END $$;
CREATE TRIGGER entries_never_change BEFORE UPDATE OR DELETE ON ledger_entries
  FOR EACH ROW EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER entries_are_not_truncated BEFORE TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
