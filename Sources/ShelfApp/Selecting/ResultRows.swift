import Listening
import Support
import TextTools

/// The numbered rows of the last result, how to get more of them, and the lyrics last shown.
///
/// A long session keeps its own in memory. Single commands share theirs through a file.
final class ResultRows {
    /// Told what was searched for, when other rows take the place of its hits.
    var onLosingHits: (String) -> Void = { _ in }
    private let file: Path?
    private lazy var state: JSON = (try? file.map { try JSON(parsing: $0.read(limit: .list)) }) ?? .null
    /// The rows of `queue` are kept packed, since they may be very many.
    private lazy var queue: [QueueEntry] = [QueueEntry](packed: state["queue"])

    init(file: Path?) { self.file = file }

    /// The number in `@3`.
    static func number(_ word: String) -> Int? { word.first == "@" ? Selection.number(String(word.dropFirst())) : nil }

    var all: [ResultRow] { (state["rows"].array ?? []).compactMap(ResultRow.init) }

    /// Nil unless the rows are those of a search.
    var search: PagedSearch? { PagedSearch(json: state["sequel"]) }

    var lyrics: FoundLyrics? {
        get { if case .lyrics(let found) = ResultRow(state["lyrics"]) { found } else { nil } }
        set { remember(["lyrics": newValue.map { ResultRow.lyrics($0).json } ?? .null]) }
    }

    func row(_ number: Int) throws(Failure) -> ResultRow {
        let rows = state["rows"].array ?? []
        let count: Int = max(rows.count, queue.count)
        if number >= 1, let entry = queue[safe: number - 1] { return .inQueue(entry) }
        if number >= 1, let row = rows[safe: number - 1].flatMap(ResultRow.init) { return row }
        throw Failure(
            .notFound, "find @\(number)",
            because: state["rows"] == .null
                ? "no numbered rows have been shown"
                : "the last result has \(count == 0 ? "no rows" : count.counted("row"))",
            remedy: count == 0
                ? "Commands such as `search` and `toc` show them." : "Give one from @1 to @\(count).")
    }

    /// - Parameter word: Such as `@3`.
    func row(named word: String) throws -> ResultRow {
        guard let number = Self.number(word) else {
            throw Misuse("\(word.quoted) is not a row", remedy: "Write a row with its @, such as @1.")
        }
        return try row(number)
    }

    func replace(with rows: [ResultRow], of search: PagedSearch? = nil) {
        if search == nil && !rows.isEmpty { tellOfLostHits() }
        queue = []
        remember(["rows": .array(rows.map(\.json)), "sequel": search?.json ?? .null, "queue": .null])
    }

    func replace(withQueue entries: [QueueEntry]) {
        if !entries.isEmpty { tellOfLostHits() }
        queue = entries
        remember(["rows": [], "sequel": .null, "queue": entries.packed])
    }

    private func tellOfLostHits() {
        if let last = search, last.subject == .library, !all.isEmpty { onLosingHits(last.text) }
    }

    /// Rows are a convenience, so a library that cannot be written to simply has none between runs.
    private func remember(_ changes: JSON) {
        state = .object(((changes.members ?? []) + (state.members ?? [])).uniqued(by: \.key))
        try? file?.parent.createFolder()
        try? file?.replaceQuickly(with: Array(state.text.utf8), isDisposable: true)
    }
}
