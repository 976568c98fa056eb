-- Version 1 of the job database, for both SQLite and PostgreSQL. Times are milliseconds since 1970.

CREATE TABLE tarstuff_schema (version BIGINT NOT NULL);
INSERT INTO tarstuff_schema VALUES (1);

CREATE TABLE tarstuff_jobs (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    batch TEXT NOT NULL,
    -- Follows from the states of the puzzles, and changes with them.
    state TEXT NOT NULL,
    cancelled BIGINT NOT NULL DEFAULT 0,
    puzzles BIGINT NOT NULL,
    created BIGINT NOT NULL,
    changed BIGINT NOT NULL
);
CREATE INDEX tarstuff_jobs_by_age ON tarstuff_jobs (created, id);
CREATE INDEX tarstuff_jobs_by_batch ON tarstuff_jobs (batch, state);

CREATE TABLE tarstuff_puzzles (
    -- What waits in apalis's queue.
    ticket TEXT PRIMARY KEY,
    job TEXT NOT NULL REFERENCES tarstuff_jobs ON DELETE CASCADE,
    place BIGINT NOT NULL,
    -- queued, running, done, failed, cancelled or unreadable.
    state TEXT NOT NULL,
    attempts BIGINT NOT NULL DEFAULT 0,
    -- Names the attempt that may write to this row, so that a worker taken for dead can do no harm.
    -- It is empty before the first attempt, and '-' when an attempt has ended.
    lease TEXT NOT NULL DEFAULT '',
    value BIGINT,
    bound BIGINT,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    UNIQUE (job, place)
);
CREATE INDEX tarstuff_puzzles_by_state ON tarstuff_puzzles (state, job);

-- Orders, checkpoints and certificates. They may be large, so they stay out of the rows that change often.
CREATE TABLE tarstuff_files (
    ticket TEXT NOT NULL REFERENCES tarstuff_puzzles ON DELETE CASCADE,
    kind TEXT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (ticket, kind)
);

-- A batch queues only a few puzzles at a time, so it tells its totals here.
CREATE TABLE tarstuff_batches (
    name TEXT PRIMARY KEY,
    puzzles BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    changed BIGINT NOT NULL
);
