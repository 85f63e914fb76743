import CSQLite
import Support

/// A row of an FTS5 table that holds some words, and how often.
package struct Posting: Equatable, Sendable {
    package let row: Int
    package var count: Float

    package init(row: Int, count: Float) {
        self.row = row
        self.count = count
    }
}

/// The SQL function `read_postings(table)`. On the first row of a match it walks the index for each phrase, which is
/// several times quicker than stepping a statement through the rows.
final class PostingReader {
    var isCounting: Bool = true
    /// Whether each row is taken as the statement reaches it. A prefix is costly to begin, so it is not begun twice.
    var goesByRow: Bool = false
    /// For each phrase of the expression, by row.
    var lists: [[Posting]] = []
    private(set) var size: FullTextTable.Size?

    /// It must outlive the connection's statements.
    init(on connection: Connection) throws(Failure) {
        var api: UnsafeMutablePointer<fts5_api>?
        try connection.check(shelf_find_fts5(connection.handle, &api))
        let code = api?.pointee.xCreateFunction(
            api, "read_postings", Unmanaged.passUnretained(self).toOpaque(),
            { api, match, result, _, _ in
                guard let api, let reader = api.pointee.xUserData(match) else { return }
                let code = Unmanaged<PostingReader>.fromOpaque(reader).takeUnretainedValue().read(match, with: api)
                if code != SQLITE_OK { sqlite3_result_error_code(result, code) }
            }, nil)
        try connection.check(code ?? SQLITE_ERROR)
    }

    private func read(_ match: OpaquePointer?, with api: UnsafePointer<Fts5ExtensionApi>) -> Int32 {
        var code = SQLITE_OK
        if lists.isEmpty { code = readSize(match, with: api) }
        guard goesByRow else { return code == SQLITE_OK ? walk(match, with: api) : code }
        var count: Int32 = isCounting ? 0 : 1
        for phrase in 0..<api.pointee.xPhraseCount(match) where isCounting && code == SQLITE_OK {
            code = shelf_count_phrase(api, match, phrase, &count)
        }
        if lists.isEmpty { lists = [[]] }
        lists[0].append(Posting(row: Int(api.pointee.xRowid(match)), count: Float(count)))
        return code
    }

    private func readSize(_ match: OpaquePointer?, with api: UnsafePointer<Fts5ExtensionApi>) -> Int32 {
        var rows: sqlite3_int64 = 0
        var words: sqlite3_int64 = 0
        var code = api.pointee.xRowCount(match, &rows)
        if code == SQLITE_OK { code = api.pointee.xColumnTotalSize(match, -1, &words) }
        size = FullTextTable.Size(rows: Int(rows), words: Int(words))
        return code
    }

    private func walk(_ match: OpaquePointer?, with api: UnsafePointer<Fts5ExtensionApi>) -> Int32 {
        var code = SQLITE_OK
        for phrase in 0..<api.pointee.xPhraseCount(match) where code == SQLITE_OK {
            var found = ShelfPostings()
            defer { sqlite3_free(found.postings) }
            found.is_counting = isCounting ? 1 : 0
            code = shelf_read_postings(api, match, phrase, &found)
            lists.append(
                UnsafeBufferPointer(start: found.postings, count: found.count).map {
                    Posting(row: Int($0.row), count: Float($0.count))
                })
        }
        return code
    }
}

extension [Posting] {
    /// Both must be in the order of their rows. The counts of a row that both have are added up.
    package func merged(with others: [Posting]) -> [Posting] {
        guard !isEmpty, !others.isEmpty else { return isEmpty ? others : self }
        var all: [Posting] = []
        all.reserveCapacity(count + others.count)
        var rest = others.startIndex
        for var posting in self {
            while rest < others.count && others[rest].row <= posting.row {
                if others[rest].row == posting.row {
                    posting.count += others[rest].count
                } else {
                    all.append(others[rest])
                }
                rest += 1
            }
            all.append(posting)
        }
        all += others[rest...]
        return all
    }

    /// The shortest lists go first, so that a long one is copied once.
    package init(merging lists: [[Posting]]) {
        self = lists.sorted { $0.count < $1.count }.reduce([]) { $0.merged(with: $1) }
    }
}
