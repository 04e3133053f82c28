-- A bounty's escrow is the account that has its id. The long columns come last, so a list doesn't read them.
CREATE TABLE bounties (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'completed', 'expired', 'cancelled')),
  reward INTEGER NOT NULL CHECK (reward > 0),
  created_at INTEGER NOT NULL,
  locked_until INTEGER,
  expires_at INTEGER NOT NULL,
  -- expires_at, or the time when it closed before that.
  ends_at INTEGER NOT NULL,
  -- The id of the submission or the cancellation that closed it.
  closed_by TEXT,
  taken_down INTEGER NOT NULL DEFAULT 0,
  owner_erased INTEGER NOT NULL DEFAULT 0,
  -- Null where criteria judge.
  language TEXT CHECK (language IN ('python', 'javascript')),
  solvable INTEGER NOT NULL,
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  template_code TEXT,
  -- JSON, as shown: a hidden criterion is {"hidden": true}.
  criteria TEXT,
  -- The tests' source, or the hidden criteria as JSON. Dropped when the bounty closes.
  secret TEXT
) STRICT;
CREATE INDEX bounties_by_status ON bounties (status);
CREATE INDEX bounties_by_expiry ON bounties (status, expires_at);
CREATE INDEX bounties_by_owner ON bounties (owner, ends_at);

-- Running totals, so that showing a bounty counts no rows.
CREATE TABLE requesters (
  owner TEXT PRIMARY KEY,
  posted INTEGER NOT NULL DEFAULT 0,
  completed INTEGER NOT NULL DEFAULT 0,
  expired INTEGER NOT NULL DEFAULT 0,
  cancelled INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- result and work are JSON, and size is their length together. Only an accepted submission is paid.
CREATE TABLE submissions (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  bounty_id TEXT NOT NULL,
  -- Null for accepted work whose solver has been erased: it is the owner's.
  solver TEXT,
  at INTEGER NOT NULL,
  paid INTEGER NOT NULL,
  size INTEGER NOT NULL,
  result TEXT NOT NULL,
  work TEXT NOT NULL
) STRICT;
CREATE INDEX submissions_by_bounty ON submissions (bounty_id);
CREATE INDEX submissions_by_solver ON submissions (solver, bounty_id);
CREATE INDEX wins_by_solver ON submissions (solver, at) WHERE paid > 0;

CREATE TABLE announcements (
  id TEXT PRIMARY KEY,
  at INTEGER NOT NULL,
  content TEXT NOT NULL
) STRICT;
CREATE INDEX announcements_by_time ON announcements (at);
