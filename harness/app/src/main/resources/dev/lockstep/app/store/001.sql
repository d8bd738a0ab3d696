-- H2 commits each definition by itself, so every statement of a migration must be safe to run again after a crash.
-- Times are milliseconds since 1970. "owner" names the byte of the lock file that the writing process holds.

CREATE TABLE IF NOT EXISTS experiment (
    number BIGINT PRIMARY KEY,
    id VARCHAR NOT NULL UNIQUE,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    resume_key VARCHAR,
    status VARCHAR NOT NULL,
    owner BIGINT NOT NULL,
    headline VARCHAR NOT NULL DEFAULT '',
    best_run VARCHAR,
    started BIGINT NOT NULL,
    ended BIGINT
);

CREATE TABLE IF NOT EXISTS attachment (
    experiment VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    content VARCHAR NOT NULL,
    PRIMARY KEY (experiment, name)
);

CREATE TABLE IF NOT EXISTS data_info (
    id VARCHAR PRIMARY KEY,
    content VARCHAR NOT NULL
);

-- Each array of scores is loss, accuracy and balanced accuracy: for training, for test, then for validation if any.
CREATE TABLE IF NOT EXISTS run (
    number BIGINT PRIMARY KEY,
    id VARCHAR NOT NULL UNIQUE,
    experiment VARCHAR NOT NULL,
    implementation VARCHAR NOT NULL,
    seed BIGINT NOT NULL,
    spec VARCHAR NOT NULL,
    data_hash VARCHAR NOT NULL,
    data_info VARCHAR NOT NULL,
    build_hash VARCHAR NOT NULL,
    lockstep_version VARCHAR NOT NULL,
    git_commit VARCHAR,
    git_dirty BOOLEAN NOT NULL,
    trial_key VARCHAR,
    trial_number INTEGER,
    shared_machine BOOLEAN NOT NULL,
    status VARCHAR NOT NULL,
    owner BIGINT NOT NULL,
    started BIGINT NOT NULL,
    ended BIGINT,
    failure VARCHAR,
    ending VARCHAR,
    kept_epoch INTEGER NOT NULL DEFAULT 0,
    peak_memory_bytes BIGINT NOT NULL DEFAULT 0,
    check_verdict VARCHAR NOT NULL DEFAULT 'NOT_CHECKED',
    check_summary VARCHAR NOT NULL DEFAULT '',
    library VARCHAR,
    code_path VARCHAR,
    jvm VARCHAR,
    os VARCHAR,
    cpu VARCHAR,
    cores INTEGER,
    threads INTEGER,
    epochs INTEGER NOT NULL DEFAULT 0,
    train_seconds DOUBLE PRECISION NOT NULL DEFAULT 0,
    last_scores DOUBLE PRECISION ARRAY,
    best_scores DOUBLE PRECISION ARRAY,
    kept_scores DOUBLE PRECISION ARRAY
);

CREATE INDEX IF NOT EXISTS run_experiment ON run (experiment);

-- id is run.number * 2^32 + the epoch's number. H2 keeps a table in the order of a single BIGINT key, with no index.
CREATE TABLE IF NOT EXISTS epoch (
    id BIGINT PRIMARY KEY,
    scores DOUBLE PRECISION ARRAY NOT NULL,
    train_seconds DOUBLE PRECISION NOT NULL,
    evaluation_seconds DOUBLE PRECISION NOT NULL
);

-- Weights and the like, cut into pieces. id is run.number * 2^32 + the part's code * 2^24 + the piece's place.
CREATE TABLE IF NOT EXISTS piece (
    id BIGINT PRIMARY KEY,
    content VARBINARY NOT NULL
);
