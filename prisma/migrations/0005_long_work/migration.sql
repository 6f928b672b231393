-- An erased partner's rows keep its key until a job has erased them, while the platform's id is free at once.
ALTER TABLE partners
  ADD erased_at timestamptz(3),
  ADD public_id text COLLATE "C" GENERATED ALWAYS AS (CASE WHEN erased_at IS NULL THEN split_part(id, '~', 1) END) STORED;
-- Partial, so that erasing does not count as changing a key, which would wait for every foreign key's check.
CREATE UNIQUE INDEX partners_public_id_idx ON partners (public_id) WHERE public_id IS NOT NULL;
CREATE INDEX partners_erased_idx ON partners (erased_at) WHERE erased_at IS NOT NULL;

CREATE TABLE retired_partner_ids (
  hash text COLLATE "C" PRIMARY KEY
);

CREATE INDEX endpoints_deleted_idx ON endpoints (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE cancellations (
  endpoint_id text COLLATE "C" PRIMARY KEY,
  partner_id  text COLLATE "C" NOT NULL
);

CREATE TABLE recoveries (
  endpoint_id   text COLLATE "C" NOT NULL,
  id            bigserial,
  partner_id    text COLLATE "C" NOT NULL,
  next_event_id bigint NOT NULL,
  last_event_id bigint NOT NULL,
  event_types   text[],
  PRIMARY KEY (endpoint_id, id)
);
