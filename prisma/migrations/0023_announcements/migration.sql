-- A stored state that lists more people than it now may is trimmed by its lesson's next step.
CREATE TABLE lesson_announcements (
  lesson_key text COLLATE "C" NOT NULL REFERENCES lessons ON DELETE CASCADE ON UPDATE CASCADE,
  person_key text COLLATE "C" NOT NULL,
  at         timestamptz(3) NOT NULL,
  PRIMARY KEY (lesson_key, person_key)
);
-- The condition holds for every row, but keeps a look-up by person from using this index.
CREATE INDEX lesson_announcements_at_idx ON lesson_announcements (lesson_key, at) WHERE at IS NOT NULL;
