CREATE TABLE platform_keys (
  id           text COLLATE "C" PRIMARY KEY,
  name         text NOT NULL,
  hash         text COLLATE "C" NOT NULL UNIQUE,
  ends_with    text NOT NULL,
  created_at   timestamptz(3) NOT NULL DEFAULT now(),
  last_used_at timestamptz(3)
);

CREATE TABLE added_event_types (
  type           text COLLATE "C" PRIMARY KEY,
  description_en text NOT NULL,
  description_ru text,
  schema         text NOT NULL,
  inlined_schema text NOT NULL,
  example        text NOT NULL,
  updated_at     timestamptz(3) NOT NULL,
  deleted_at     timestamptz(3)
);

CREATE TABLE platform_outbox (
  id         bigserial PRIMARY KEY,
  partner_id text COLLATE "C" NOT NULL,
  type       text NOT NULL,
  data       text NOT NULL,
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX ON platform_outbox (partner_id);

-- The platform is told of an outage when it is due. A partner is told only once it can be reached by mail.
ALTER TABLE alert_states
  ADD audience text NOT NULL DEFAULT 'partner',
  DROP CONSTRAINT alert_states_pkey,
  ADD PRIMARY KEY (endpoint_id, audience);
