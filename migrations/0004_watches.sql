-- The long columns come last, so choosing what is due doesn't read them.
CREATE TABLE watches (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  every TEXT NOT NULL CHECK (every IN ('15m', '1h', '1d')),
  created_at INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  -- The id of the run in flight, and when the cron may take it for dead.
  claim TEXT,
  held_until INTEGER NOT NULL DEFAULT 0,
  -- How many different fetches the criteria need.
  fetches INTEGER NOT NULL,
  checked_at INTEGER,
  -- The first of the unbroken series of failed runs that ends with the youngest.
  failed_since INTEGER,
  listing TEXT NOT NULL DEFAULT 'listed'
    CHECK (listing IN ('listed', 're-verification due', 'grace', 'quarantine')),
  grace_since INTEGER,
  -- The id of the last edit.
  edit TEXT,
  -- The service's origin when the watch was made. No request tells it to the cron.
  origin TEXT NOT NULL,
  name TEXT NOT NULL,
  -- The rest are JSON. targets and results are public, and follow the order of checks, which only grows.
  pin TEXT,
  targets TEXT NOT NULL,
  results TEXT NOT NULL DEFAULT '[]',
  checks TEXT NOT NULL
) STRICT;
CREATE INDEX watches_by_owner ON watches (owner);
CREATE INDEX watches_by_due ON watches (due_at);

-- The history. A row is never changed, and is deleted only with its watch. pin and outcomes are JSON.
CREATE TABLE watch_runs (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  watch_id TEXT NOT NULL,
  at INTEGER NOT NULL,
  charged INTEGER NOT NULL,
  listing TEXT NOT NULL,
  pin TEXT,
  outcomes TEXT NOT NULL
) STRICT;
CREATE INDEX watch_runs_by_watch ON watch_runs (watch_id);
