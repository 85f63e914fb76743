import Database
import Model
import Support
import TextTools

/// Finding annotations by the words of their passages and notes.
///
/// Triggers name the annotations that have changed, however that came about, and each step ends by indexing those.
extension Library {
    package var noteWords: FullTextTable { FullTextTable("note_words", in: database) }

    /// The annotations that a query's words match, with their books, in no order. Each word may be in the passage,
    /// the note or the book's names, and the other terms choose among the books.
    /// - Parameters:
    ///   - query: One of `readings`.
    ///   - needsOwnWord: Whether some word must be in the passage or the note.
    package func annotations(matching query: Query, needsOwnWord: Bool) throws -> [(id: Int, book: Int)] {
        let wanted: [Query.Text] = query.fullTextTerms(negated: false)
        let holders: [Set<Int>] = try wanted.map { Set(try noteWords.rows(matching: $0.fullTextExpression)) }
        let own: [Int] = needsOwnWord ? Array(holders.reduce(into: Set<Int>()) { $0.formUnion($1) }) : []
        if needsOwnWord && own.isEmpty { return [] }
        var found: [(id: Int, book: Int)] = try database.rows(
            "SELECT id, item FROM annotation WHERE \(needsOwnWord ? "id IN (SELECT value FROM \(each: own))" : "1" as SQL)"
        ) { ($0.int(0), $0.int(1)) }
        for (text, holding) in zip(wanted, holders) where !found.allSatisfy({ holding.contains($0.id) }) {
            let named = Set(try items(named: text).map(\.row))
            found.removeAll { !holding.contains($0.id) && !named.contains($0.book) }
        }
        for text in query.fullTextTerms(negated: true) {
            let holding = Set(try noteWords.rows(matching: text.fullTextExpression))
            found.removeAll { holding.contains($0.id) }
        }
        let filter: Query = query.withoutWantedFullText
        guard !filter.isEmpty, !found.isEmpty else { return found }
        let allowed = Set(try ids(in: matches(ofFirst: [filter], kinds: [.book]), by: "id"))
        return found.filter { allowed.contains($0.book) }
    }

    /// The bookmarks that no device brought.
    package func ownBookmarks(among ids: [Int]) throws -> [Int] {
        try database.ints(
            "SELECT id FROM annotation WHERE id IN (SELECT value FROM \(each: ids)) AND passage IS NULL AND sources = ''"
        )
    }

    func indexChangedAnnotations() throws {
        let ids: [Int] = try database.ints("SELECT id FROM changed_annotation ORDER BY id")
        guard !ids.isEmpty else { return }
        try database.run("DELETE FROM note_words WHERE rowid IN (SELECT id FROM changed_annotation)")
        for batch in ids.chunks(of: Self.batchSize) {
            let rows: [(id: Int, passage: String, note: String)] = try database.rows(
                "SELECT id, passage, note FROM annotation WHERE id IN (SELECT value FROM \(each: Array(batch))) ORDER BY id"
            ) { ($0.int(0), Words.joined($0.text(1)), Words.joined($0.text(2))) }
            for (id, passage, note) in rows {
                try database.run("INSERT INTO note_words (rowid, passage, note) VALUES (\(id), \(passage), \(note))")
            }
        }
        try database.run("DELETE FROM changed_annotation")
    }

    func rebuildNoteWords() throws {
        try database.run("DELETE FROM note_words")
        try database.run("INSERT OR IGNORE INTO changed_annotation (id) SELECT id FROM annotation")
        try indexChangedAnnotations()
    }

    /// An upgrade leaves some, and so does a change by another program.
    func indexAnnotationsIfStale() throws {
        guard try database.int("SELECT 1 FROM changed_annotation LIMIT 1") != nil else { return }
        try write(indexChangedAnnotations)
    }
}
