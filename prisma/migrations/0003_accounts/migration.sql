CREATE TYPE link_kind AS ENUM ('portal', 'invitation', 'reset');

CREATE TABLE accounts (
  id            text COLLATE "C" PRIMARY KEY,
  partner_id    text COLLATE "C" REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  email         text COLLATE "C" NOT NULL UNIQUE,
  password_hash text NOT NULL,
  locale        text NOT NULL,
  created_at    timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX ON accounts (partner_id);

CREATE TABLE sign_ins (
  id                text COLLATE "C" PRIMARY KEY,
  account_id        text COLLATE "C" REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
  partner_id        text COLLATE "C" REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  opened_partner_id text COLLATE "C" REFERENCES partners ON DELETE SET NULL ON UPDATE CASCADE,
  expires_at        timestamptz(3) NOT NULL
);
CREATE INDEX ON sign_ins (account_id);
CREATE INDEX ON sign_ins (partner_id);

CREATE TABLE one_time_links (
  id         text COLLATE "C" PRIMARY KEY,
  hash       text COLLATE "C" NOT NULL UNIQUE,
  kind       link_kind NOT NULL,
  partner_id text COLLATE "C" REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  account_id text COLLATE "C" REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
  email      text COLLATE "C",
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX ON one_time_links (partner_id);
CREATE INDEX ON one_time_links (account_id);

CREATE TABLE throttles (
  key        text COLLATE "C" PRIMARY KEY,
  tries      integer NOT NULL,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE alert_settings (
  partner_id text COLLATE "C" PRIMARY KEY REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  emails     text[],
  locale     text NOT NULL
);

CREATE TABLE alert_states (
  endpoint_id         text COLLATE "C" PRIMARY KEY,
  partner_id          text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  outage_since        timestamptz(3),
  failing_told_at     timestamptz(3),
  undelivered_told_at timestamptz(3),
  undelivered_seen_at timestamptz(3),
  recovered_at        timestamptz(3),
  relapses            integer NOT NULL
);
CREATE INDEX ON alert_states (partner_id);

CREATE TABLE alert_mails (
  id         bigserial PRIMARY KEY,
  partner_id text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  recipient  text COLLATE "C" NOT NULL,
  subject    text NOT NULL,
  text       text NOT NULL,
  failures   integer NOT NULL DEFAULT 0,
  due_at     timestamptz(3) NOT NULL
);
CREATE INDEX ON alert_mails (partner_id, recipient, id);
