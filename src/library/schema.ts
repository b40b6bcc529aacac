/** Each takes the database from one version to the next. An entry's id is its time, so ranges of ids are ranges of dates. */
export const STEPS = [
  `CREATE TABLE entries (
    id INTEGER PRIMARY KEY, item INTEGER, linkKey INTEGER, urlKey INTEGER,
    link TEXT, url TEXT, title TEXT, authors TEXT, site TEXT, kind TEXT, folder TEXT, destination TEXT,
    path TEXT, archive TEXT, size INTEGER, sha256 TEXT, fetchedAt INTEGER, isNewest INTEGER, isChange INTEGER
  );
  CREATE INDEX byItem ON entries (item);
  CREATE INDEX byLink ON entries (linkKey);
  CREATE INDEX byUrl ON entries (urlKey) WHERE urlKey IS NOT NULL;
  CREATE INDEX bySite ON entries (site);
  CREATE INDEX byFolder ON entries (folder);
  CREATE INDEX byKind ON entries (kind);
  CREATE INDEX changes ON entries (folder) WHERE isChange;
  CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT);
  CREATE TABLE shelves (name TEXT, value TEXT, items INTEGER, PRIMARY KEY (name, value)) WITHOUT ROWID;
  CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT);
  CREATE VIRTUAL TABLE words USING fts5 (names, text, content = '', columnsize = 0, prefix = '2', tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M*'");
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1);`,
];

/** What is forgotten is overwritten, and its room is given back. */
export const SETTINGS =
  'PRAGMA auto_vacuum = INCREMENTAL; PRAGMA secure_delete = ON; PRAGMA cache_size = -16000; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = TRUNCATE';
