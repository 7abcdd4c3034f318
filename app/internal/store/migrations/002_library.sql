-- The library is what was last read from each file in the user's folders. It can
-- always be made again from them.
CREATE TABLE library_files (
	id       INTEGER PRIMARY KEY,
	path     TEXT NOT NULL UNIQUE,
	size     INTEGER NOT NULL,
	modified INTEGER NOT NULL, -- in Unix nanoseconds
	title    TEXT NOT NULL,
	artist   TEXT NOT NULL,
	words    TEXT NOT NULL,    -- what else a search finds it by
	problem  TEXT NOT NULL     -- why it cannot be opened, or ''
) STRICT;

CREATE TABLE library_charts (
	file   INTEGER NOT NULL REFERENCES library_files ON DELETE CASCADE,
	number INTEGER NOT NULL, -- from 0
	hash   TEXT NOT NULL,    -- as in chart_hashes
	name   TEXT NOT NULL,
	layout TEXT NOT NULL,
	level  REAL NOT NULL,
	bpm    REAL NOT NULL,
	length INTEGER NOT NULL, -- in nanoseconds
	notes  INTEGER NOT NULL,
	PRIMARY KEY (file, number)
) STRICT, WITHOUT ROWID;
