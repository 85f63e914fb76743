extension Migration {
    /// Every table that a step of format 1 writes, or that holds a place, changes its name or its columns. So the
    /// statements of an older Shelf that is still running fail, and its transaction is rolled back.
    static let toFormat2: Migration = Migration(
        """
        CREATE TABLE field (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            key ANY,                    -- what queries compare: a number, a date or folded text; NULL for prose
            PRIMARY KEY (item, name)
        ) STRICT, WITHOUT ROWID;
        INSERT OR REPLACE INTO field (item, name, value)
        SELECT item.id, detail.key, detail.value
        FROM item, json_each(iif(json_valid(item.details), item.details, NULL)) AS detail;
        INSERT INTO field (item, name, value)
        SELECT id, 'unreadable_details', details FROM item WHERE details IS NOT NULL AND NOT json_valid(details);
        ALTER TABLE item DROP COLUMN details;
        -- A reading site's shelf was only a tag. Where the table may be no such site's, a saved place says more.
        WITH shelf (key, status, rank) AS (
            VALUES ('currently-reading', 'reading', 1), ('did-not-finish', 'abandoned', 2),
                ('stopped-reading', 'abandoned', 2), ('dnf', 'abandoned', 2), ('read', 'finished', 3)
        )
        INSERT OR IGNORE INTO field (item, name, value, key)
        SELECT book.item, 'status', status, status FROM shelf
        CROSS JOIN label ON label.role = 'tag' AND label.key = shelf.key
        CROSS JOIN item_label ON item_label.label = label.id
        CROSS JOIN book ON book.item = item_label.item
        WHERE EXISTS (
            SELECT 1 FROM origin WHERE origin.item = book.item
                AND (+source = 'goodreads' OR (+source = 'list' AND book.item NOT IN (SELECT item FROM place))))
        ORDER BY rank;
        CREATE INDEX field_by_key ON field (name, key);

        -- A table of its own, so that an edit of many items need not rewrite every page of theirs.
        CREATE TABLE edit_mark (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            edited TEXT NOT NULL        -- the fields and details that the user changed, separated by spaces
        ) STRICT;
        INSERT INTO edit_mark (item, edited) SELECT id, edited FROM item WHERE edited NOT NULL;
        ALTER TABLE item DROP COLUMN edited;

        CREATE TABLE file (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            format TEXT NOT NULL,
            role TEXT NOT NULL,         -- main or other
            path TEXT NOT NULL,
            hash TEXT,                  -- SHA-256; NULL for audio
            page_count INTEGER,
            duration REAL,              -- with the next two, only of audio; in seconds
            fingerprint TEXT,           -- of parts of its sound, without its tags
            has_cover INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (item, format)
        ) STRICT, WITHOUT ROWID;
        -- Only PDFs had a hash. rtrim cuts a path back to its last slash, and a name to its last dot.
        WITH named AS (
            SELECT *, substr(path, length(rtrim(path, replace(path, '/', ''))) + 1) AS name
            FROM book WHERE path IS NOT NULL
        ), split AS (SELECT *, length(rtrim(name, replace(name, '.', ''))) AS dot FROM named), ended AS (
            SELECT *, iif(hash IS NULL AND dot > 1 AND dot < length(name), lower(substr(name, dot + 1)), 'pdf') AS ending
            FROM split
        )
        INSERT INTO file (item, format, role, path, hash, page_count)
        SELECT item,
            CASE ending WHEN 'kepub' THEN 'epub' WHEN 'azw' THEN 'mobi' WHEN 'prc' THEN 'mobi' WHEN 'fbz' THEN 'fb2'
                WHEN 'djv' THEN 'djvu' WHEN 'markdown' THEN 'md' WHEN 'htm' THEN 'html' WHEN 'xhtml' THEN 'html'
                WHEN 'zip' THEN iif(name LIKE '_%.fb2.zip', 'fb2', 'zip') ELSE ending END,
            'main', path, hash, page_count
        FROM ended;
        CREATE INDEX file_by_hash ON file (hash) WHERE hash IS NOT NULL;
        CREATE INDEX file_by_fingerprint ON file (fingerprint) WHERE fingerprint IS NOT NULL;
        CREATE INDEX file_by_path ON file (path);
        CREATE INDEX file_stamp_by_hash ON file_stamp (hash);

        ALTER TABLE book RENAME TO old_book;
        CREATE TABLE book (
            item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE,
            url TEXT,
            work_key TEXT NOT NULL,     -- of the folded title and authors
            has_hash INTEGER NOT NULL   -- of its main file, here so that one index finds the copies that lack one
        ) STRICT;
        INSERT INTO book (item, url, work_key, has_hash) SELECT item, url, work_key, hash IS NOT NULL FROM old_book;
        DROP TABLE old_book;
        CREATE INDEX book_by_work ON book (work_key, has_hash);

        -- A song without lyrics has no row here.
        ALTER TABLE song RENAME TO lyrics;
        ALTER TABLE lyrics RENAME COLUMN lyrics TO text;
        DROP INDEX song_by_fingerprint;
        CREATE INDEX lyrics_by_fingerprint ON lyrics (fingerprint);

        -- Why LRCLIB gave a track no words. No undo covers it.
        CREATE TABLE lyrics_answer (
            question TEXT PRIMARY KEY,  -- a digest of the title, artist, album and length
            asked INTEGER NOT NULL,
            answer TEXT,                -- instrumental, unknown or doubtful; NULL if the service has only failed
            reason TEXT,
            answered INTEGER
        ) STRICT, WITHOUT ROWID;

        -- A name that items share: a tag, author, artist or channel. It stays when no item has it any more.
        CREATE TABLE new_label (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            role TEXT NOT NULL,
            name TEXT NOT NULL,
            key TEXT NOT NULL,          -- folded
            sort_key BLOB NOT NULL,
            UNIQUE (role, key)
        ) STRICT;
        INSERT INTO new_label (id, role, name, key, sort_key) SELECT id, role, name, key, sort_key FROM label;
        DROP TABLE label;
        ALTER TABLE new_label RENAME TO label;
        CREATE INDEX label_by_order ON label (role, sort_key);

        -- Only PDFs could be read, so every place and bookmark is in one, whatever file the book has now.
        ALTER TABLE place RENAME TO old_place;
        CREATE TABLE place (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            format TEXT NOT NULL,       -- with the next three, a locator
            part INTEGER NOT NULL,
            start INTEGER NOT NULL,
            fraction REAL,
            turn INTEGER NOT NULL,      -- highest for the file read last
            time INTEGER,               -- when it was left, if that is known
            PRIMARY KEY (item, format)
        ) STRICT, WITHOUT ROWID;
        INSERT INTO place (item, format, part, start, turn)
        SELECT item, 'pdf', page, 0, turn FROM old_place;
        DROP TABLE old_place;

        CREATE TABLE annotation (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            format TEXT NOT NULL,       -- with the next seven, the locator of where it was made; empty if unknown
            part INTEGER NOT NULL,      -- 0 if unknown
            start INTEGER NOT NULL,
            fraction REAL,
            text_before TEXT,
            passage TEXT,               -- NULL for a bookmark
            text_after TEXT,
            rival INTEGER,              -- if the passage stood elsewhere too, the letters of context shared there
            note TEXT NOT NULL,
            colour TEXT,
            added INTEGER NOT NULL,
            device_location INTEGER,    -- with the next two, what another reading program said of its place
            device_label TEXT,
            device_section TEXT,
            sources TEXT NOT NULL DEFAULT ''    -- what imports know it by, separated by spaces
        ) STRICT;
        -- Where an annotation was last found in one of its book's files.
        CREATE TABLE anchor (
            annotation INTEGER NOT NULL REFERENCES annotation ON DELETE CASCADE,
            format TEXT NOT NULL,
            edition TEXT NOT NULL,      -- names the text in which it was looked for
            points TEXT NOT NULL,       -- a page and an offset for each end of each stretch; empty if it is not there
            printed TEXT,               -- its first and last printed page, a line for each
            section TEXT,
            PRIMARY KEY (annotation, format)
        ) STRICT, WITHOUT ROWID;
        CREATE VIRTUAL TABLE note_words USING fts5 (passage, note, tokenize = "ascii tokenchars '#+'");
        -- The annotations whose words have yet to be indexed, or taken out.
        CREATE TABLE changed_annotation (id INTEGER PRIMARY KEY) STRICT;
        CREATE TRIGGER annotation_added AFTER INSERT ON annotation BEGIN
            INSERT INTO changed_annotation (id) VALUES (new.id) ON CONFLICT DO NOTHING;
        END;
        CREATE TRIGGER annotation_removed AFTER DELETE ON annotation BEGIN
            INSERT INTO changed_annotation (id) VALUES (old.id) ON CONFLICT DO NOTHING;
        END;
        CREATE TRIGGER annotation_changed AFTER UPDATE ON annotation BEGIN
            INSERT INTO changed_annotation (id) VALUES (new.id) ON CONFLICT DO NOTHING;
            DELETE FROM anchor WHERE annotation = new.id
                AND (new.passage, new.format, new.part, new.start, new.fraction)
                    IS NOT (old.passage, old.format, old.part, old.start, old.fraction);
        END;
        INSERT INTO annotation (item, format, part, start, note, added)
        SELECT item, 'pdf', page, 0, note, added FROM bookmark ORDER BY added, item, page, note;
        DROP TABLE bookmark;
        CREATE INDEX annotation_by_item ON annotation (item, part, start, device_location);
        -- What a source last said of one of a book's notes. If no annotation has the key, the user has removed it.
        CREATE TABLE imported_note (
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            key TEXT NOT NULL,          -- as in an annotation's sources
            digest TEXT NOT NULL,       -- of its passage
            note TEXT NOT NULL,
            colour TEXT,
            extent_start TEXT,          -- with the next, where it lies in the source's own terms
            extent_end TEXT,
            time INTEGER,
            PRIMARY KEY (item, key)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX imported_note_by_key ON imported_note (key);

        CREATE TABLE list (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,   -- folded
            query TEXT                  -- NULL if its members are chosen
        ) STRICT;
        CREATE TABLE list_item (
            list INTEGER NOT NULL REFERENCES list ON DELETE CASCADE,
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            position INTEGER NOT NULL,
            PRIMARY KEY (list, item)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX list_item_by_item ON list_item (item);

        -- The names that the user has given up, and what imports put in their place.
        CREATE TABLE renaming (
            field TEXT NOT NULL,        -- tag, author, artist, series, album or list
            old_name TEXT NOT NULL,
            new_name TEXT NOT NULL,
            PRIMARY KEY (field, old_name)
        ) STRICT, WITHOUT ROWID;

        -- What each export said of lists and renamings when it was last imported.
        CREATE TABLE imported_list (
            export TEXT NOT NULL,       -- a digest of its path or address
            key TEXT NOT NULL,          -- the list's name there, folded
            query TEXT,
            PRIMARY KEY (key, export)
        ) STRICT, WITHOUT ROWID;
        CREATE TABLE imported_list_item (
            export TEXT NOT NULL,
            key TEXT NOT NULL,
            item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
            position INTEGER NOT NULL,
            PRIMARY KEY (key, export, item),
            FOREIGN KEY (key, export) REFERENCES imported_list (key, export) ON DELETE CASCADE
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX imported_list_item_by_item ON imported_list_item (item);
        CREATE TABLE imported_renaming (
            export TEXT NOT NULL,
            field TEXT NOT NULL,
            old_name TEXT NOT NULL,
            new_name TEXT NOT NULL,
            PRIMARY KEY (field, old_name, export)
        ) STRICT, WITHOUT ROWID;

        -- How sources knew the items that the user has removed.
        CREATE TABLE removed_origin (
            source TEXT NOT NULL,
            key TEXT NOT NULL,
            PRIMARY KEY (source, key)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE watched_folder (
            path TEXT PRIMARY KEY,
            documents INTEGER NOT NULL, -- whether text, Markdown and HTML files are books
            tags TEXT NOT NULL          -- separated by commas
        ) STRICT, WITHOUT ROWID;
        -- A file of a watched folder, as it was when it was last read.
        CREATE TABLE watched_file (
            path TEXT PRIMARY KEY,
            size INTEGER NOT NULL,
            modified INTEGER NOT NULL,
            hash TEXT,                  -- only of a book's file
            holder TEXT,                -- the path at which the library then had that hash; empty for this one
            sound TEXT,                 -- only of audio: its fingerprint
            lost TEXT,                  -- only of audio: the path of a song's file that it might replace, if that was missing
            items TEXT NOT NULL,        -- the ids of what it gave, separated by spaces
            failure TEXT,
            forbidden INTEGER NOT NULL  -- whether it could not even be opened
        ) STRICT, WITHOUT ROWID;

        -- What was read from the pictures of pages, by the hash of their file.
        CREATE TABLE recognised_page (
            hash TEXT NOT NULL,
            page INTEGER NOT NULL,
            languages TEXT NOT NULL,
            text TEXT NOT NULL          -- as in text.sqlite; empty if the picture had nothing to add
        ) STRICT;
        CREATE UNIQUE INDEX recognised_page_by_file ON recognised_page (hash, page, languages);
        CREATE TABLE survey (
            hash TEXT PRIMARY KEY,
            bare_pages TEXT NOT NULL    -- a JSON list of the pages without text; empty unless the file is a scan
        ) STRICT, WITHOUT ROWID;
        -- The files that hold a cover, by their hash.
        CREATE TABLE inner_cover (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
        -- What a file calls itself, by its hash, whatever its book is called.
        CREATE TABLE inner_title (
            hash TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            authors TEXT NOT NULL,      -- one on each line
            has_notes INTEGER NOT NULL  -- whether highlights or notes stand in it
        ) STRICT, WITHOUT ROWID;
        -- What KOReader calls a file, by its hash. An older Shelf's files get it when it is first needed.
        CREATE TABLE koreader_id (hash TEXT PRIMARY KEY, id TEXT NOT NULL) STRICT, WITHOUT ROWID;
        CREATE INDEX koreader_id_by_id ON koreader_id (id);
        -- Content that one of a book's files had before. No undo covers it.
        CREATE TABLE earlier_file (
            hash TEXT PRIMARY KEY,
            item INTEGER NOT NULL,
            format TEXT NOT NULL
        ) STRICT, WITHOUT ROWID;
        -- What an e-reader last sent of a document, as it came. No undo covers it.
        CREATE TABLE sync_record (
            document TEXT PRIMARY KEY,
            progress TEXT NOT NULL,
            percentage REAL NOT NULL,
            device TEXT NOT NULL,
            device_id TEXT NOT NULL,
            time INTEGER NOT NULL,
            item INTEGER,               -- with the next, the file that the document was found to be
            format TEXT,
            part INTEGER,               -- with the next, where the record lies in that; NULL while it waits
            start INTEGER,
            only_xhtml INTEGER NOT NULL -- whether the device counts only the XHTML items of the spine
        ) STRICT, WITHOUT ROWID;

        -- What documents cite books by. No undo covers it, and a row stays when its book goes.
        CREATE TABLE citation_key (
            key TEXT NOT NULL COLLATE NOCASE,
            item INTEGER NOT NULL,      -- 0 for a book that was never in this library
            is_main INTEGER NOT NULL,   -- any other only leads to the book
            is_used INTEGER NOT NULL,   -- whether its book has been cited, exported or removed
            works TEXT NOT NULL,        -- each work_key that the book had with it, separated by spaces
            PRIMARY KEY (key, item)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX citation_key_by_item ON citation_key (item);
        -- The books that were merged into others, whose citation keys now lead there.
        CREATE TABLE absorbed_book (
            absorbed INTEGER PRIMARY KEY,
            item INTEGER NOT NULL,
            turn INTEGER NOT NULL       -- lowest for the first that the item took in
        ) STRICT;
        CREATE INDEX absorbed_book_by_item ON absorbed_book (item);

        DROP TABLE step_part;
        DROP TABLE step;
        CREATE TABLE undo_step (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            description TEXT NOT NULL,
            maker TEXT NOT NULL,        -- user or watch
            time INTEGER NOT NULL,
            undone INTEGER NOT NULL
        ) STRICT;
        -- The parts of a step, by number. The changesets are those of SQLite's session extension.
        --   0, 1, 2 ...  the changeset of all but the rows of the items that it added
        --   -1           the ids of those items, as text: the first and the last of each run
        --   -2, -3 ...   while it is undone, the changeset that deleted those items
        CREATE TABLE step_part (
            step INTEGER NOT NULL REFERENCES undo_step ON DELETE CASCADE,
            number INTEGER NOT NULL,
            changes BLOB NOT NULL,      -- a piece of a changeset, or ids if the number is -1
            PRIMARY KEY (step, number)
        ) STRICT;
        """)
}
