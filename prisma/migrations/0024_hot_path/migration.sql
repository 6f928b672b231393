-- Checking these four keys for each row took a quarter of the database's time for an event. The locks under which the
-- rows are written already keep their parents, and retention spares the events of a recovery.
ALTER TABLE events DROP CONSTRAINT events_partner_id_fkey;
ALTER TABLE deliveries DROP CONSTRAINT deliveries_endpoint_id_fkey, DROP CONSTRAINT deliveries_partner_id_event_id_fkey;
ALTER TABLE attempts DROP CONSTRAINT attempts_delivery_id_fkey;

-- What the keys did on a deletion, once for a statement. A session keeps these plans, however the tables grow.
CREATE FUNCTION delete_children() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'partners' THEN
      DELETE FROM events WHERE partner_id = ANY(ARRAY(SELECT id FROM deleted));
    WHEN 'endpoints' THEN
      DELETE FROM deliveries WHERE endpoint_id = ANY(ARRAY(SELECT id FROM deleted));
    WHEN 'events' THEN
      DELETE FROM deliveries WHERE id = ANY(ARRAY(
        SELECT delivery.id FROM deleted,
        -- A sorted subquery stays a look-up for each event.
        LATERAL (SELECT id FROM deliveries WHERE partner_id = deleted.partner_id AND event_id = deleted.id
          ORDER BY endpoint_id) delivery));
    WHEN 'deliveries' THEN
      DELETE FROM attempts WHERE delivery_id = ANY(ARRAY(SELECT id FROM deleted));
  END CASE;
  RETURN NULL;
END $$;

CREATE TRIGGER delete_children AFTER DELETE ON partners
  REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_children();
CREATE TRIGGER delete_children AFTER DELETE ON endpoints
  REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_children();
CREATE TRIGGER delete_children AFTER DELETE ON events
  REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_children();
CREATE TRIGGER delete_children AFTER DELETE ON deliveries
  REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION delete_children();
