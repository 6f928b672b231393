CREATE TYPE partner_role AS ENUM ('owner', 'developer', 'viewer', 'accountant');
CREATE TYPE operator_role AS ENUM ('admin', 'support');

CREATE TABLE memberships (
  account_id text COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
  partner_id text COLLATE "C" NOT NULL REFERENCES partners ON DELETE CASCADE ON UPDATE CASCADE,
  role       partner_role NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (account_id, partner_id)
);
CREATE INDEX ON memberships (partner_id);

-- Everybody keeps what they could do: teammates own their partner, and the operator is an admin.
INSERT INTO memberships SELECT id, partner_id, 'owner', created_at FROM accounts WHERE partner_id IS NOT NULL;
ALTER TABLE accounts ADD COLUMN operator_role operator_role, ADD COLUMN proved boolean NOT NULL DEFAULT true;
UPDATE accounts SET operator_role = 'admin' WHERE partner_id IS NULL;
ALTER TABLE accounts DROP COLUMN partner_id, ALTER proved SET DEFAULT false;

ALTER TABLE api_keys ADD COLUMN role partner_role NOT NULL DEFAULT 'developer' CHECK (role <> 'owner');

ALTER TABLE sign_ins ADD COLUMN role partner_role CHECK (role <> 'owner'), ADD COLUMN link_name text;
UPDATE sign_ins SET role = 'developer' WHERE account_id IS NULL;
UPDATE sign_ins SET opened_partner_id = partner_id, partner_id = NULL
WHERE account_id IS NOT NULL AND partner_id IS NOT NULL;

ALTER TABLE one_time_links
  ADD COLUMN mailed_hash   text COLLATE "C" UNIQUE,
  ADD COLUMN proves        boolean NOT NULL DEFAULT false,
  ADD COLUMN maker_id      text COLLATE "C" REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
  ADD COLUMN role          partner_role,
  ADD COLUMN operator_role operator_role,
  ADD COLUMN name          text;
CREATE INDEX ON one_time_links (maker_id);
UPDATE one_time_links SET role = 'developer' WHERE kind = 'portal';
UPDATE one_time_links SET proves = true WHERE kind = 'reset';
-- An open invitation's one token was shown to its inviter, so it proves nothing.
UPDATE one_time_links SET role = 'owner', maker_id = account_id, account_id = NULL WHERE kind = 'invitation';
