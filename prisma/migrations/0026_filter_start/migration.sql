-- Every later event that fits the endpoint's present filter has a delivery to it. An endpoint is made and changed
-- under its partner's lock, so no event of that partner's has an id that is drawn and not yet committed.
ALTER TABLE endpoints ADD filter_set_after bigint;
ALTER TABLE endpoints ALTER filter_set_after SET DEFAULT coalesce(pg_sequence_last_value('events_id_seq'), 0);
UPDATE endpoints SET filter_set_after = DEFAULT;
ALTER TABLE endpoints ALTER filter_set_after SET NOT NULL;

CREATE FUNCTION note_new_filter() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.filter_set_after := coalesce(pg_sequence_last_value('events_id_seq'), 0);
  RETURN NEW;
END $$;

CREATE TRIGGER note_new_filter BEFORE UPDATE OF event_types ON endpoints
  FOR EACH ROW WHEN (OLD.event_types IS DISTINCT FROM NEW.event_types) EXECUTE FUNCTION note_new_filter();
