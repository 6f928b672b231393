-- One row, made by the first start and renewed every few seconds. It travels with the data, so a restored, copied or
-- promoted database shows by it how long ago, and where, it was last in service.
CREATE TABLE event_id_watch (
  only_row       boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  seen_at        timestamptz NOT NULL,
  seen_id        bigint NOT NULL,
  drawn          double precision NOT NULL DEFAULT 0,
  served_seconds double precision NOT NULL DEFAULT 0,
  server_run     text NOT NULL,
  origin         text NOT NULL,
  folder         text,
  small_at       timestamptz
);

-- Any logical copy, such as pg_dump's, gives the database or the sequence another oid.
CREATE FUNCTION event_id_oids() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws(' ', (SELECT oid FROM pg_database WHERE datname = current_database()), 'events_id_seq'::regclass::oid);
END $$;

-- Cheap enough for every draw. It changes whenever the origin may have, and at a mere restart too.
CREATE FUNCTION event_id_server_run() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), event_id_oids());
END $$;

-- A promotion begins a new timeline, which until the next checkpoint only the record of the recovery names.
CREATE FUNCTION event_id_origin() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN concat_ws(' ', (pg_control_system()).system_identifier,
    greatest((pg_control_recovery()).min_recovery_end_timeline, (pg_control_checkpoint()).timeline_id), event_id_oids());
END $$;

-- Renews the row, and after a gap in service skips the ids that the gap could have used.
--   starting: a start is a gap, however short.   in_folder: what tells the embedded database's files from a copy.
--   issued: the highest id that the caller knows to be committed.   above: a figure that later ids must exceed.
CREATE FUNCTION watch_event_ids(
  starting boolean DEFAULT false, in_folder text DEFAULT NULL, issued bigint DEFAULT 0, above bigint DEFAULT 0,
  OUT last_id bigint, OUT skipped bigint, OUT copied boolean
) LANGUAGE plpgsql AS $$
DECLARE
  int32_end CONSTANT bigint := 2147483648;
  watch event_id_watch;
  moment timestamptz;
  seconds double precision;
  served double precision;
  fading double precision;
  is_new boolean := false;
  is_gap boolean;
  target bigint;
BEGIN
  IF starting THEN
    INSERT INTO event_id_watch (seen_at, seen_id, server_run, origin, folder)
    VALUES (clock_timestamp(), 0, event_id_server_run(), event_id_origin(), in_folder) ON CONFLICT DO NOTHING;
    is_new := FOUND;
  END IF;
  SELECT * INTO watch FROM event_id_watch WHERE only_row FOR UPDATE;
  IF NOT FOUND THEN
    RAISE 'event_id_watch is empty: a restore is under way, or left it out. Start the service again after it.'
      USING ERRCODE = 'cannot_connect_now';
  END IF;

  last_id := coalesce(pg_sequence_last_value('events_id_seq'), 0);
  -- A clock that is set back and then right again makes no gap.
  moment := greatest(clock_timestamp(), watch.seen_at);
  seconds := CASE WHEN is_new THEN 0 ELSE extract(epoch FROM moment - watch.seen_at) END;
  copied := watch.origin <> event_id_origin() OR last_id < greatest(watch.seen_id, issued)
    OR (starting AND watch.folder IS DISTINCT FROM in_folder);
  is_gap := starting OR copied OR seconds > 30 OR watch.server_run <> event_id_server_run();

  -- The usual rate is of about the last week in service. Skipped ids are no part of it.
  served := least(seconds, CASE WHEN is_gap THEN 10 ELSE 30 END);
  fading := exp(-served / (7 * 86400));
  watch.served_seconds := watch.served_seconds * fading + served;
  watch.drawn := watch.drawn * fading + CASE WHEN is_new THEN 0 ELSE greatest(last_id - watch.seen_id, 0) END;

  target := greatest(last_id, watch.seen_id, issued);
  IF is_gap AND target >= int32_end THEN
    target := greatest(target, (extract(epoch FROM moment) * 1e6)::bigint);
  ELSIF is_gap THEN
    -- A burst in an installation's first minutes says little of a long gap, so it is spread over up to an hour.
    target := target + CASE WHEN copied THEN 1000000 ELSE 0 END
      + ceil(seconds * greatest(100, 10 * watch.drawn / greatest(watch.served_seconds, least(seconds, 3600), 1)));
  END IF;
  target := greatest(target, above);

  IF target > last_id THEN
    -- This changes nothing, but it waits for open draws, holds new ones until the commit, and gives the sequence a new
    -- file, so that setval rolls back with the row.
    ALTER SEQUENCE events_id_seq CACHE 1;
    last_id := coalesce(pg_sequence_last_value('events_id_seq'), 0);
    PERFORM setval('events_id_seq', greatest(target, last_id));
  END IF;
  skipped := greatest(target - last_id, 0);
  last_id := last_id + skipped;

  UPDATE event_id_watch SET seen_at = moment, seen_id = last_id, drawn = watch.drawn,
    served_seconds = watch.served_seconds, server_run = event_id_server_run(), origin = event_id_origin(),
    folder = CASE WHEN starting THEN in_folder ELSE folder END,
    small_at = CASE WHEN last_id - skipped < int32_end THEN moment ELSE small_at END
  WHERE only_row;
END $$;

-- Comes before every draw, in the same statement, so that no id is drawn between the end of a gap and the skip.
-- At 20 s it renews the row itself, lest a late job look like a gap.
CREATE FUNCTION guard_event_ids(issued bigint) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  floor_id bigint;
BEGIN
  SELECT greatest(seen_id, issued) INTO floor_id FROM event_id_watch
  WHERE only_row AND seen_at > clock_timestamp() - interval '20 s' AND server_run = event_id_server_run();
  -- Reading the sequence takes a lock that a skip must wait for, so those who are about to skip do not read it.
  IF FOUND THEN
    IF coalesce(pg_sequence_last_value('events_id_seq'), 0) >= floor_id THEN RETURN true; END IF;
  END IF;
  PERFORM watch_event_ids(issued => issued);
  RETURN true;
END $$;

-- rate-limiter-flexible now keeps these counts, and asks for rows with no expiry too.
ALTER TABLE throttles ALTER expires_at DROP NOT NULL;
