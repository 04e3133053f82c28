-- Amounts are integer thousandths of a credit. Times are milliseconds since 1970.

-- The balance of each agent and each escrow. The service's own account, 'service', has no row:
-- every call would write it, and it is the sum of the others.
CREATE TABLE accounts (
  id TEXT PRIMARY KEY,
  balance INTEGER NOT NULL CONSTRAINT solvent CHECK (balance >= 0),
  welcomed INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
  seq INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  amount INTEGER NOT NULL CHECK (amount > 0),
  ref TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX ledger_by_source ON ledger (source) WHERE source <> 'service';
CREATE INDEX ledger_by_target ON ledger (target) WHERE target <> 'service';

-- What may happen only once. Marks are hashes and ids, and outlive erasure.
CREATE TABLE marks (mark TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- How much of a daily allowance is used, such as a network's gifts.
CREATE TABLE allowances (
  day TEXT NOT NULL,
  name TEXT NOT NULL,
  used INTEGER NOT NULL,
  PRIMARY KEY (day, name)
) STRICT, WITHOUT ROWID;

-- One row for each Idempotency-Key: keyed hashes, and the ids that the call made.
CREATE TABLE receipts (
  key TEXT PRIMARY KEY,
  request TEXT NOT NULL,
  result TEXT NOT NULL,
  at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_by_age ON receipts (at);

-- A check and its record share a row, so that neither exists without the other.
CREATE TABLE records (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  agent_id TEXT NOT NULL,
  at INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  criteria_total INTEGER NOT NULL,
  criteria_met INTEGER NOT NULL,
  duration_ms INTEGER NOT NULL,
  charged INTEGER NOT NULL,
  balance_after INTEGER NOT NULL,
  items TEXT NOT NULL,
  payload TEXT NOT NULL,
  sig TEXT NOT NULL
) STRICT;
CREATE INDEX records_by_agent ON records (agent_id);
CREATE INDEX records_by_time ON records (at);

CREATE TABLE erased_records (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Never holds a row. Only an error rolls a D1 batch back, so a batch's nth rule inserts n here when
-- it is broken, and the name of the constraint that fails says which rule that was.
CREATE TABLE broken_rules (
  n INTEGER NOT NULL,
  CONSTRAINT rule_0 CHECK (n <> 0), CONSTRAINT rule_1 CHECK (n <> 1), CONSTRAINT rule_2 CHECK (n <> 2),
  CONSTRAINT rule_3 CHECK (n <> 3), CONSTRAINT rule_4 CHECK (n <> 4), CONSTRAINT rule_5 CHECK (n <> 5),
  CONSTRAINT rule_6 CHECK (n <> 6), CONSTRAINT rule_7 CHECK (n <> 7), CONSTRAINT rule_8 CHECK (n <> 8),
  CONSTRAINT rule_9 CHECK (n <> 9), CONSTRAINT rule_10 CHECK (n <> 10), CONSTRAINT rule_11 CHECK (n <> 11),
  CONSTRAINT rule_12 CHECK (n <> 12), CONSTRAINT rule_13 CHECK (n <> 13), CONSTRAINT rule_14 CHECK (n <> 14),
  CONSTRAINT too_many_rules CHECK (n < 15)
) STRICT;
