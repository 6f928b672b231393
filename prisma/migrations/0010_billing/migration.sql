ALTER TABLE partners ADD COLUMN time_zone text;

CREATE INDEX ON ledger_entries (partner_id, kind, id);
CREATE INDEX ON ledger_entries (partner_id, external_key, id) WHERE external_key IS NOT NULL;
