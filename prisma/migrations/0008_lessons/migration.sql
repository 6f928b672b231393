ALTER TABLE pulse RENAME TO heartbeat;
ALTER INDEX pulse_pkey RENAME TO heartbeat_pkey;

CREATE TABLE last_report (
  id boolean PRIMARY KEY,
  at timestamptz(3) NOT NULL
);
