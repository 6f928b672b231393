-- Statistics from a time when each partner had one event make any index that begins with partner_id look as good as
-- the primary key, and a look-up by id then reads a partner's whole history. These conditions hold for every row,
-- but only a query about that column can use the index.
DROP INDEX events_partner_id_accepted_at_id_idx, events_partner_id_type_id_sample_idx;
CREATE INDEX events_accepted_idx ON events (partner_id, accepted_at, id) WHERE accepted_at IS NOT NULL;
CREATE INDEX events_type_idx ON events (partner_id, type, id, sample) WHERE type IS NOT NULL;

-- The ledger begins with one entry for each partner, which misleads in the same way. This makes the planner
-- expect many.
ALTER TABLE ledger_entries ALTER partner_id SET (n_distinct = 10);
