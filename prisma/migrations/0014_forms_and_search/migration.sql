CREATE TABLE stored_answers (
  id         text COLLATE "C" PRIMARY KEY,
  partner_id text COLLATE "C" REFERENCES partners ON DELETE CASCADE,
  exchange   text NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX ON stored_answers (partner_id);
CREATE INDEX ON stored_answers (expires_at);

-- It starts empty, and a job fills it for the events that are there.
CREATE TABLE search_blocks (
  partner_id     text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE,
  after_event_id bigint NOT NULL,
  last_event_id  bigint NOT NULL,
  names          text COLLATE "C" NOT NULL,
  event_ids      text COLLATE "C" NOT NULL,
  PRIMARY KEY (partner_id, after_event_id)
);
-- A search reads all of a partner's names, and expanding them would take longer than reading them.
ALTER TABLE search_blocks ALTER names SET STORAGE EXTERNAL;
