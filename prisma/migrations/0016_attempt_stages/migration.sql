-- An attempt's stages, headers and repeats. It is null, and takes no room, for a delivery on a kept-alive connection.
ALTER TABLE attempts ADD trace jsonb;
