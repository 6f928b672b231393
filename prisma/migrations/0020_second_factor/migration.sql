CREATE TABLE second_factors (
  account_id text COLLATE "C" PRIMARY KEY REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
  secret text NOT NULL,
  last_step integer NOT NULL,
  recovery_hashes text[],
  created_at timestamptz(3) NOT NULL DEFAULT now()
);

ALTER TABLE sign_ins
  ADD created_at timestamptz(3) NOT NULL DEFAULT now(),
  ADD last_used_at timestamptz(3) NOT NULL DEFAULT now(),
  ADD user_agent text NOT NULL DEFAULT '',
  ADD pending_secret text,
  ADD pending_until timestamptz(3);

UPDATE sign_ins
SET created_at = expires_at - CASE WHEN account_id IS NULL THEN interval '8 hours' ELSE interval '720 hours' END;

ALTER TABLE mails ADD account_id text COLLATE "C" REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE;
CREATE INDEX mails_account_id_idx ON mails (account_id);

ALTER TABLE api_keys
  ADD maker_kind text,
  ADD maker_name text NOT NULL DEFAULT '',
  ADD maker_id text COLLATE "C" REFERENCES accounts ON DELETE SET NULL ON UPDATE CASCADE,
  ADD last_used_at timestamptz(3),
  ADD expires_at timestamptz(3);

ALTER TABLE platform_keys
  ADD maker_kind text,
  ADD maker_name text NOT NULL DEFAULT '',
  ADD maker_id text COLLATE "C" REFERENCES accounts ON DELETE SET NULL ON UPDATE CASCADE,
  ADD expires_at timestamptz(3);

CREATE INDEX api_keys_maker_id_idx ON api_keys (maker_id);

-- The audit log knows who made the keys so far.
UPDATE api_keys key SET maker_kind = actor_kind, maker_name = actor_name
FROM audit_entries entry
WHERE entry.partner_id = key.partner_id AND action = 'api_key.created'
  AND target = ltrim(key.name || ' wbk_…' || ends_with);

UPDATE platform_keys key SET maker_kind = actor_kind, maker_name = actor_name
FROM audit_entries
WHERE partner_id = '@platform' AND action = 'platform_key.created' AND target = key.name || ' wbp_…' || ends_with;

UPDATE api_keys SET maker_id = accounts.id FROM accounts WHERE maker_kind IN ('member', 'operator') AND email = maker_name;
UPDATE platform_keys SET maker_id = accounts.id FROM accounts WHERE maker_kind = 'operator' AND email = maker_name;
