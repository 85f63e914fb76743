import LibraryCore
import Support
import TextTools

/// What `@3` stands for.
enum Row {
    /// A search hit, with what was searched for.
    case hit(item: Int, page: Int?, terms: [String])
    case chapter(Place)
    case bookmark(Bookmark)

    var itemID: Int? {
        if case .hit(let item, _, _) = self { item } else { place?.book }
    }

    var place: Place? {
        switch self {
        case .hit(let item, let page, _): page.map { Place(book: item, page: $0) }
        case .chapter(let place): place
        case .bookmark(let mark): mark.place
        }
    }
}

/// The numbered rows of the last result, and how to get more of them.
///
/// A shell keeps its own in memory. Single commands share theirs through a file.
final class Rows {
    private let file: Path?
    private lazy var state: JSON = (try? file.map { try JSON(parsing: $0.read(limit: .list)) }) ?? .null

    init(file: Path?) { self.file = file }

    /// The number in `@3`.
    static func number(_ word: String) -> Int? { word.first == "@" ? Selection.number(String(word.dropFirst())) : nil }

    var all: [Row] { (state["rows"].array ?? []).compactMap(Row.init) }

    /// What the last search needs to go on, in a form of its own. Null if there was none.
    var sequel: JSON { state["sequel"] }

    func row(_ number: Int) throws(Failure) -> Row {
        let rows = state["rows"].array ?? []
        if number >= 1, let row = rows[safe: number - 1].flatMap(Row.init) { return row }
        throw Failure(
            .notFound, "find @\(number)",
            because: rows.isEmpty
                ? "no numbered rows have been shown" : "the last result has \(rows.count.counted("row"))",
            remedy: rows.isEmpty
                ? "Commands such as `search` and `toc` show them." : "Give one from @1 to @\(rows.count).")
    }

    func replace(with rows: [Row], sequel: JSON = .null) {
        remember(.array(rows.map(\.json)), as: "rows")
        remember(sequel, as: "sequel")
        save()
    }

    private func remember(_ value: JSON, as key: String) {
        state = .object((state.members ?? []).filter { $0.key != key } + [JSON.Member(key, value)])
    }

    /// Rows are a convenience, so a library that cannot be written to simply has none between runs.
    private func save() {
        try? file?.parent.createFolder()
        try? file?.replaceQuickly(with: Array(state.text.utf8))
    }
}

extension Row {
    fileprivate var json: JSON {
        switch self {
        case .hit(let item, let page, let terms):
            ["type": "hit", "item": JSON(item), "page": JSON(page), "terms": JSON(terms)]
        case .chapter(let place): ["type": "chapter", "item": JSON(place.book), "page": JSON(place.page)]
        case .bookmark(let mark):
            ["type": "bookmark", "item": JSON(mark.place.book), "page": JSON(mark.place.page), "note": JSON(mark.note)]
        }
    }

    fileprivate init?(_ json: JSON) {
        let place = Place(book: json["item"].int ?? 0, page: json["page"].int ?? 1)
        switch json["type"].string {
        case "hit": self = .hit(item: place.book, page: json["page"].int, terms: json["terms"].strings)
        case "chapter": self = .chapter(place)
        case "bookmark": self = .bookmark(Bookmark(place, note: json["note"].string ?? ""))
        default: return nil
        }
    }
}
