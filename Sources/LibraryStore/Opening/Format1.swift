extension Migration {
    /// Released. It must stay exactly as it is.
    static let toFormat1: Migration = Migration(
        """
        CREATE TABLE item (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            title TEXT NOT NULL,
            favourite INTEGER NOT NULL,
            added INTEGER NOT NULL,     -- seconds since 1970
            details TEXT,               -- a JSON object
            edited TEXT,                -- the fields that the user changed, separated by spaces
            picture_url TEXT,
            picture_path TEXT,          -- every path is absolute, or relative to the library's folder
            title_key TEXT NOT NULL,    -- folded
            sort_key BLOB NOT NULL
        ) STRICT;
        CREATE INDEX item_by_order ON item (kind, sort_key);
        CREATE INDEX item_by_date ON item (kind, added);
        CREATE INDEX item_by_title ON item (title_key);
        CREATE INDEX item_favourites ON item (kind, sort_key) WHERE favourite;

        -- A name that items share: a tag, author, artist or channel. It lasts while an item has it.
        CREATE TABLE label (
            id INTEGER PRIMARY KEY,
            role TEXT NOT NULL,
            name TEXT NOT NULL,
            key TEXT NOT NULL,          -- folded
            sort_key BLOB NOT NULL,
            UNIQUE (role, key)
        ) STRICT;
        CREATE INDEX label_by_order ON label (role, sort_key);

        CREATE TABLE item_label (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            label INTEGER NOT NULL REFERENCES label,
            position INTEGER NOT NULL,
            PRIMARY KEY (item, label)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX item_label_by_label ON item_label (label);

        CREATE TABLE book (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            path TEXT,
            hash TEXT,                  -- SHA-256 of the PDF
            page_count INTEGER,
            url TEXT,
            work_key TEXT NOT NULL      -- of the folded title and authors
        ) STRICT;
        CREATE INDEX book_by_hash ON book (hash) WHERE hash IS NOT NULL;
        CREATE INDEX book_by_path ON book (path) WHERE path IS NOT NULL;
        CREATE INDEX book_by_work ON book (work_key, hash);

        CREATE TABLE song (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            fingerprint TEXT NOT NULL,
            lyrics TEXT NOT NULL,
            timing TEXT                 -- a JSON array of [milliseconds, text]
        ) STRICT;
        CREATE INDEX song_by_fingerprint ON song (fingerprint);

        CREATE TABLE station (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            url TEXT NOT NULL,
            mirrors TEXT                -- a JSON array
        ) STRICT;
        CREATE INDEX station_by_url ON station (url);

        CREATE TABLE video (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            url TEXT NOT NULL,
            description TEXT NOT NULL,
            published INTEGER
        ) STRICT;
        CREATE INDEX video_by_url ON video (url);

        -- How a source knows an item, and what it last said about it.
        CREATE TABLE origin (
            source TEXT NOT NULL,
            key TEXT NOT NULL,
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            digest TEXT NOT NULL,
            tags TEXT NOT NULL,         -- separated by commas
            PRIMARY KEY (source, key)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX origin_by_item ON origin (item);

        CREATE TABLE place (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            page INTEGER NOT NULL,
            turn INTEGER NOT NULL       -- highest for the book read last
        ) STRICT;

        CREATE TABLE bookmark (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            page INTEGER NOT NULL,
            note TEXT NOT NULL,
            added INTEGER NOT NULL,
            PRIMARY KEY (item, page, note)
        ) STRICT, WITHOUT ROWID;

        -- What a file held when it had this size and time, so that it need not be read again.
        CREATE TABLE file_stamp (
            path TEXT PRIMARY KEY,
            size INTEGER NOT NULL,
            modified INTEGER NOT NULL,
            hash TEXT NOT NULL
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE step (
            id INTEGER PRIMARY KEY,
            description TEXT NOT NULL,
            time INTEGER NOT NULL,
            undone INTEGER NOT NULL
        ) STRICT;
        CREATE TABLE step_part (
            step INTEGER NOT NULL REFERENCES step ON DELETE CASCADE,
            number INTEGER NOT NULL,
            changes BLOB NOT NULL,      -- part of a changeset of SQLite's session extension
            PRIMARY KEY (step, number)
        ) STRICT;

        CREATE TABLE heard (
            id INTEGER PRIMARY KEY,
            artist TEXT NOT NULL,
            title TEXT NOT NULL,
            station TEXT NOT NULL,
            time INTEGER NOT NULL,
            key TEXT NOT NULL           -- the folded artist and title
        ) STRICT;
        CREATE INDEX heard_by_time ON heard (time);

        CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

        CREATE VIRTUAL TABLE item_words USING fts5 (
            title, author, artist, tags, file, content = '', tokenize = "ascii tokenchars '#+'"
        );
        CREATE VIRTUAL TABLE lyric_words USING fts5 (lyrics, content = '', tokenize = "ascii tokenchars '#+'");
        -- A large import then writes a few large segments, instead of merging hundreds of small ones.
        INSERT INTO item_words (item_words, rank) VALUES ('hashsize', 16777216);
        INSERT INTO lyric_words (lyric_words, rank) VALUES ('hashsize', 16777216);
        CREATE VIRTUAL TABLE heard_words USING fts5 (
            title, artist, station, content = '', tokenize = "ascii tokenchars '#+'"
        );
        """)
}
