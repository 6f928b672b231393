DROP FUNCTION count_open_leases(text);

-- A volatile function takes a snapshot of its own. So the statement that has just locked these endpoints can see,
-- through this, every lease of the locks' last holders. A call costs more than a count, so one serves them all.
-- A bitmap scan would visit each dead lease again at every call.
CREATE FUNCTION count_open_leases(of_endpoints text[]) RETURNS jsonb LANGUAGE plpgsql VOLATILE
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  RETURN (
    SELECT jsonb_object_agg(id, (SELECT count(*) FROM leases WHERE endpoint_id = id AND expires_at > statement_timestamp()))
    FROM unnest(of_endpoints) id);
END $$;
