-- A chart as the player knows it, through moves, new titles and edits.
CREATE TABLE charts (
	id        INTEGER PRIMARY KEY,
	path      TEXT NOT NULL,
	title     TEXT NOT NULL,
	artist    TEXT NOT NULL,
	name      TEXT NOT NULL,
	layout    TEXT NOT NULL,
	laps      INTEGER NOT NULL DEFAULT 0,
	played_at INTEGER, -- of the last lap, in Unix milliseconds
	best      REAL,    -- accuracy over the whole chart, at full speed or more
	-- Where the player left off.
	from_beat TEXT,
	to_beat   TEXT,
	rate      REAL
) STRICT;
CREATE INDEX charts_by_path ON charts (path);

-- Each set of notes that a chart has had, by judge.HashChart.
CREATE TABLE chart_hashes (
	hash  TEXT PRIMARY KEY,
	chart INTEGER NOT NULL REFERENCES charts
) STRICT, WITHOUT ROWID;

-- What a lap plays: a section of a chart, or the notes that a drill generates.
CREATE TABLE passages (
	id        INTEGER PRIMARY KEY,
	chart     INTEGER NOT NULL REFERENCES charts,
	from_beat TEXT NOT NULL,
	to_beat   TEXT NOT NULL,
	generator TEXT NOT NULL,
	laps      INTEGER NOT NULL,
	played_at INTEGER NOT NULL,
	rules     TEXT NOT NULL, -- of the last lap
	UNIQUE (chart, from_beat, to_beat, generator)
) STRICT;

CREATE TABLE laps (
	id        INTEGER PRIMARY KEY,
	passage   INTEGER NOT NULL REFERENCES passages,
	hash      TEXT NOT NULL,
	played_at INTEGER NOT NULL,
	rate      REAL NOT NULL,
	bpm       REAL NOT NULL,
	rules     TEXT NOT NULL,
	mods      TEXT NOT NULL,
	drill     TEXT NOT NULL,
	accuracy  REAL NOT NULL,
	points    REAL NOT NULL,
	grade     TEXT NOT NULL,
	notes     INTEGER NOT NULL,
	misses    INTEGER NOT NULL,
	max_combo INTEGER NOT NULL,
	mean      REAL NOT NULL,
	deviation REAL NOT NULL,
	finished  INTEGER NOT NULL,
	ranked    INTEGER NOT NULL,
	clean     INTEGER NOT NULL
) STRICT;
CREATE INDEX laps_by_time ON laps (passage, played_at);
CREATE INDEX laps_by_accuracy ON laps (passage, hash, rules, rate, accuracy) WHERE ranked;

-- Replays lie apart from laps, so that a list of laps reads few pages.
CREATE TABLE replays (
	lap    INTEGER PRIMARY KEY REFERENCES laps,
	layout TEXT NOT NULL,
	rules  TEXT NOT NULL, -- JSON: their name or file, and their parameters
	data   BLOB NOT NULL  -- a replay file, gzipped
) STRICT;

-- The ranked laps of each day, summed as they are added, so that a plot never reads laps.
CREATE TABLE days (
	passage   INTEGER NOT NULL REFERENCES passages,
	day       TEXT NOT NULL, -- the player's own date, as 2006-01-02
	rules     TEXT NOT NULL,
	laps      INTEGER NOT NULL,
	sum       REAL NOT NULL, -- of accuracy
	best      REAL NOT NULL,
	clean_bpm REAL NOT NULL, -- 0 if no lap was clean
	PRIMARY KEY (passage, day, rules)
) STRICT, WITHOUT ROWID;

-- How each bar has gone. Older laps fade from these sums.
CREATE TABLE bars (
	chart  INTEGER NOT NULL REFERENCES charts,
	number INTEGER NOT NULL,
	notes  REAL NOT NULL,
	misses REAL NOT NULL,
	cost   REAL NOT NULL,
	PRIMARY KEY (chart, number)
) STRICT, WITHOUT ROWID;
