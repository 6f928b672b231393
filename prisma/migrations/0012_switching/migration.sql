ALTER TABLE api_keys ADD imported boolean NOT NULL DEFAULT false;
ALTER TABLE endpoints ADD imported boolean NOT NULL DEFAULT false;

CREATE TABLE endpoint_checks (
  endpoint_id text COLLATE "C" PRIMARY KEY REFERENCES endpoints (id) ON DELETE CASCADE,
  host text COLLATE "C" NOT NULL,
  verdict text COLLATE "C" NOT NULL,
  leased_until timestamptz(3),
  checked_at timestamptz(3),
  results jsonb
);
CREATE INDEX endpoint_checks_verdict_endpoint_id_idx ON endpoint_checks (verdict, endpoint_id);
CREATE INDEX endpoint_checks_leased_idx ON endpoint_checks (leased_until) WHERE leased_until IS NOT NULL;

-- A repeated import compares its balance with the opening one, however long the ledger has grown.
CREATE INDEX ledger_entries_opening_idx ON ledger_entries (partner_id) WHERE kind = 'opening';
