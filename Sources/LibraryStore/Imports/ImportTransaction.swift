import Model
import Support
import TextTools

/// The one path by which drafts are validated, matched with what the library has, and stored.
package final class ImportTransaction {
    /// Of several for one item, the greatest counts.
    enum Outcome: Comparable {
        case unchanged, updated
        /// With the position of its kind in `Kind.allCases`, since a kind cannot be compared.
        case added(Int)
    }

    /// A draft that cannot be kept. The transaction can go on with the next.
    package struct Refusal: Error {
        package let failure: Failure
    }

    /// Gets the list and the item's id for each draft that is kept.
    package var onKeeping: ((String, Int) -> Void)?
    /// Whether an item whose tags the user has changed goes without those that `keep` is given.
    package var sparesEditedTags: Bool = false
    /// To be set before the first draft.
    package var texts: BookTexts = BookTexts()

    let library: Library
    lazy var deviceBooks: DeviceBooks = DeviceBooks(library: library, texts: texts)
    lazy var waitingBooks: WaitingBooks = WaitingBooks(library: library, texts: texts)
    let skipsRemoved: Bool
    let hasRemovedOrigins: Bool
    let hasMergedItems: Bool
    let hasTracks: Bool
    /// All of the summary but its counts of items.
    var tally: ImportSummary = ImportSummary()
    /// The list that last named each item.
    var namers: [Int: String] = [:]
    /// The items that a file of their own has named, with the formats of those files.
    var guessed: [Int: Set<FileFormat>] = [:]
    let books: BookMatching
    private let displacement: Displacement
    /// The books that this import has added, and whose main file no export has given.
    var unsettled: Set<Int> = []
    var outcomes: [Int: Outcome] = [:]
    var addedCount: Int = 0
    /// The items that the user has edited, by the digest of what a source last said of them.
    let edited: [String: Int]
    private var names: EntryNames
    var keys: ImportedKeys
    /// Entries of the current list that may correct an earlier entry. That shows only once the list has ended.
    private var waiting: [ImportEntry] = []
    /// The items of the current list by what it said of them, so that a repeated row is known as one.
    var itemsByDigest: [String: Int] = [:]
    private var currentList: String?
    let renamings: Renamings
    /// For each export, what its ids have become.
    var exportedIDs: [String: [Int: Int]] = [:]

    init(library: Library, skipsRemoved: Bool = false) throws {
        self.library = library
        books = BookMatching(library: library)
        displacement = try Displacement(library: library)
        names = try EntryNames(library: library)
        keys = ImportedKeys(library: library)
        self.skipsRemoved = skipsRemoved
        hasRemovedOrigins = try library.hasRemovedOrigins()
        hasMergedItems = try library.hasMergedItems()
        hasTracks = try library.hasTracks()
        edited = try library.editedItemsByDigest()
        renamings = Renamings(try library.renamings())
    }

    /// Keeps a draft, and returns its item's id. That is nil if it is passed over because the user removed that item,
    /// or if it has to wait for the end of its list.
    /// - Parameters:
    ///   - list: The file or address that it came from.
    ///   - tags: Tags that the user asked for, whatever the source says.
    @discardableResult
    package func keep(_ draft: Draft, from list: String, adding tags: [String] = []) throws -> Int? {
        try keep(draft, in: context(of: list, adding: tags), made: nil)
    }

    func context(of list: String, adding tags: [String]) -> ImportEntry.Context {
        ImportEntry.Context(list: list, tags: tags, renamings: renamings, folder: library.folder)
    }

    /// - Parameter made: Its entry, if that has been made already.
    @discardableResult
    func keep(_ given: Draft, in context: ImportEntry.Context, made: ImportEntry?) throws -> Int? {
        let list: String = context.list
        let draft: Draft = try hasTracks ? library.yieldingTakenPath(given) : given
        if list != currentList {
            try finishList()
            currentList = list
        }
        if let original = try keepNotes(ofCopy: draft, from: list) {
            note(.unchanged, for: original)
            return original
        }
        let entry: ImportEntry = try (hasTracks && draft != given ? nil : made) ?? entry(for: draft, in: context)
        let said: Item = entry.said
        if draft.isGuessed {
            if let path = said.mainFile?.path {
                for old in try displacement.strangers(to: said) { remark([try displacement.displace(old, from: path)]) }
            }
            return try store(entry, as: draft.origin)
        }
        guard let origin = try names.name(for: said, draft: draft, in: list) else {
            waiting.append(entry)
            return nil
        }
        return try store(entry, as: origin)
    }

    /// Keeps the entries that waited, and returns their ids. Those that still fit an earlier entry choose first.
    @discardableResult
    package func finishList() throws -> [Int] {
        let entries = waiting
        waiting = []
        let fitting = try entries.map { try names.nameThatFits($0.item, draft: $0.named, in: $0.list) }
        defer { itemsByDigest = [:] }
        return try zip(entries, fitting).compactMap { entry, name in
            let origin =
                try name
                ?? names.lastResort(for: entry.item, draft: entry.named, in: entry.list) { outcomes[$0] == nil }
            do { return try store(entry, as: origin) } catch let refusal as Refusal { throw refusal.failure }
        }
    }

    /// Adds those that the history does not have yet.
    package func keep(_ heard: [HeardSong]) throws {
        for song in heard where try !library.hasHeard(song) { try library.insert(song) }
    }

    /// Takes an export's lists and renamings, after its items.
    package func keep(_ arrangement: Arrangement, from export: String) throws {
        try library.adopt(arrangement, from: export, ids: exportedIDs[export] ?? [:], noting: &tally)
    }

    package func follow(_ folders: [WatchedFolder]) throws { tally.folders += try folders.count(where: library.store) }

    /// After the drafts: takes these files from the books that still have other content at their paths, and returns those.
    package func displaceFormerBooks(of files: [WatchedFile]) throws -> [Int] {
        try files.flatMap { file -> [Int] in
            guard let hash = file.hash else { return [] }
            return try displacement.books(at: file.path, without: hash).map { old in
                remark([try displacement.displace(old, from: file.path)])
                note(.updated, for: old.id)
                return old.id
            }
        }
    }

    func tagged(_ item: Item, _ tags: [String]) throws(Refusal) -> Item {
        do { return try item.adding(tags: tags) } catch { throw Refusal(failure: error) }
    }

    private func entry(for draft: Draft, in context: ImportEntry.Context) throws(Refusal) -> ImportEntry {
        do { return try ImportEntry(draft, in: context) } catch { throw Refusal(failure: error) }
    }
}
