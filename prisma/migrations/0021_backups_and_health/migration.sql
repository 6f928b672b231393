-- The turn to make the daily backup, and how the last ones went. While one is being made, due_at is the end of its lease.
CREATE TABLE daily_backup (
  only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  series    text NOT NULL,
  due_at    timestamptz(3) NOT NULL,
  lease     text,
  taken_at  timestamptz(3),
  file      text,
  bytes     bigint,
  failed_at timestamptz(3),
  failure   text
);

-- The health check writes this row, to see that it can.
CREATE TABLE write_probe (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);
