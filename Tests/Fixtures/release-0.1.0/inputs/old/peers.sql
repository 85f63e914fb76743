-- The parts of calibre's and beets's tables that an import reads.
ATTACH 'calibre/metadata.db' AS calibre;
CREATE TABLE calibre.books (id INTEGER PRIMARY KEY, title, path, has_cover, timestamp, pubdate, uuid, series_index);
CREATE TABLE calibre.authors (id, name);
CREATE TABLE calibre.books_authors_link (id, book, author);
CREATE TABLE calibre.tags (id, name);
CREATE TABLE calibre.books_tags_link (id, book, tag);
CREATE TABLE calibre.data (book, format, name);
CREATE TABLE calibre.ratings (id, rating);
CREATE TABLE calibre.books_ratings_link (book, rating);
CREATE TABLE calibre.comments (book, text);
CREATE TABLE calibre.identifiers (book, type, val);
CREATE TABLE calibre.series (id, name);
CREATE TABLE calibre.books_series_link (book, series);
CREATE TABLE calibre.publishers (id, name);
CREATE TABLE calibre.books_publishers_link (book, publisher);
CREATE TABLE calibre.languages (id, lang_code);
CREATE TABLE calibre.books_languages_link (book, lang_code);
INSERT INTO books VALUES
    (1, 'The Night Ferry', 'ferry', 1, '2023-01-02 03:04:05+00:00', '2011-06-01 00:00:00+00:00', 'uuid-1', 2.5),
    (2, 'Knots for Deckhands', 'knots', 0, '2023-05-06 07:08:09+00:00', '0101-01-01 00:00:00+00:00', 'uuid-2', 1.0);
INSERT INTO authors VALUES (1, 'Olo Brandt'), (2, 'Vell| Ana');
INSERT INTO books_authors_link VALUES (1, 1, 1), (2, 2, 2), (3, 2, 1);
INSERT INTO tags VALUES (1, 'Sea'), (2, 'fiction');
INSERT INTO books_tags_link VALUES (1, 1, 1), (2, 1, 2), (3, 2, 1);
INSERT INTO data VALUES (1, 'PDF', 'the-night-ferry'), (2, 'RTF', 'knots');
INSERT INTO ratings VALUES (1, 9);
INSERT INTO books_ratings_link VALUES (1, 1);
INSERT INTO comments VALUES (1, '<p>Salt &amp; tin.</p><p>Good.</p>');
INSERT INTO identifiers VALUES (1, 'isbn', '9780000000002');
INSERT INTO series VALUES (1, 'Coasts');
INSERT INTO books_series_link VALUES (1, 1), (2, 1);
INSERT INTO publishers VALUES (1, 'Kerbside Press');
INSERT INTO books_publishers_link VALUES (1, 1);
INSERT INTO languages VALUES (1, 'eng');
INSERT INTO books_languages_link VALUES (1, 1);

ATTACH 'calibre-epub/metadata.db' AS epub;
CREATE TABLE epub.books AS SELECT 1 AS id, 'Lighthouse Recipes' AS title, 'recipes' AS path, 0 AS has_cover,
    '2023-07-08 09:10:11+00:00' AS timestamp, '' AS pubdate, 'uuid-3' AS uuid, 1.0 AS series_index;
CREATE TABLE epub.authors AS SELECT 1 AS id, 'Ines Tarrow' AS name;
CREATE TABLE epub.books_authors_link AS SELECT 1 AS id, 1 AS book, 1 AS author;
CREATE TABLE epub.data AS SELECT 1 AS book, 'EPUB' AS format, 'recipes' AS name;

ATTACH 'beets.db' AS beets;
CREATE TABLE beets.items (path, title, artist, album, genre, year, lyrics);
INSERT INTO items VALUES
    ('/music/rope.mp3', 'Coil the Rope', 'Teodor', 'Deck Songs', 'Shanty', 2019, 'Coil the rope and ask no more'),
    ('/music/mute.mp3', 'No Words', 'Teodor', 'Deck Songs', 'Shanty', 2019, '');
