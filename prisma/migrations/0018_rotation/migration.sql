ALTER TABLE endpoints ADD uses_old_secret boolean NOT NULL DEFAULT false, ADD overlap_warning_at timestamptz(3);

-- An overlap that is running may have little time left.
UPDATE endpoints SET overlap_warning_at = now() WHERE previous_secret_expires_at > now();
