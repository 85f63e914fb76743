import Model
import Support
import TextTools

/// Gives books the citation keys that they arrive with.
struct ImportedKeys {
    private let library: Library
    private var numbering: KeyNumbering = KeyNumbering()

    init(library: Library) { self.library = library }

    /// A book that has a key keeps it, and the new ones lead to it too. Returns what the user should hear.
    /// - Parameter said: The book as its source describes it.
    mutating func take(_ keys: [String], saying said: Item, for book: Item) throws -> String? {
        guard let wanted = keys.first else { return nil }
        let works: [String] = [said.workKey]
        let own: [String] = try library.citationKeys(ofBook: book.id)
        var remark: String?
        var isKeyed: Bool = !own.isEmpty
        for key in keys.prefix(CitationKey.mostOthers + 1) {
            let rows: [Library.KeyRow] = try library.rows(ofKey: key)
            let holder: Int? = rows.lazy.compactMap(\.holder).first
            if holder == book.id {
                try library.note(work: said.workKey, ofKey: key, among: rows)
                continue
            }
            // One that only an undone import had is free again.
            let isFree: Bool =
                holder == nil && (!rows.contains(where: \.isUsed) || rows.contains { $0.works.contains(said.workKey) })
            if isFree {
                try library.insert(key: key, for: book.id, isMain: !isKeyed, works: works)
                if key == wanted, let kept = own.first {
                    remark = "\(Self.name(book)), keeps its key \(kept). The key \(key) finds it too."
                }
            } else if !isKeyed {
                let other: String = try numbering.first(like: key, where: library.isUnknown(key:))
                try library.insert(key: other, for: book.id, isMain: true, works: works)
                let owner: String =
                    try holder.flatMap(library.item).map { "is that of \(Self.name($0))" }
                    ?? "was that of a book that has been removed"
                remark = "the key \(key) \(owner), so \(book.title.quoted) has the key \(other)."
            }
            isKeyed = true
        }
        return remark
    }

    private static func name(_ book: Item) -> String { "book \(book.id), \(book.title.quoted)" }
}
