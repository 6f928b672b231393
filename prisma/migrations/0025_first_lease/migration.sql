-- A volatile function takes a snapshot of its own. So the statement that has just locked an endpoint can see, through
-- this, every lease of the lock's last holder. A bitmap scan would visit each dead lease again at every call.
CREATE FUNCTION count_open_leases(of_endpoint text) RETURNS integer LANGUAGE plpgsql VOLATILE
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  RETURN (SELECT count(*) FROM leases WHERE endpoint_id = of_endpoint AND expires_at > statement_timestamp());
END $$;
