ALTER TABLE partners ADD COLUMN time_zone text;
