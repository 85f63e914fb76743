import Model
import Support
import TextTools

extension Library {
    /// Runs `body`, which hands drafts to the transaction, as one transaction and one undo step.
    /// - Parameter isDryRun: Work out the summary, and then leave the library as it was.
    @discardableResult
    package func takeIn(
        as description: String, by maker: UndoStep.Maker = .user, isDryRun: Bool = false,
        _ body: (ImportTransaction) throws -> Void
    ) throws -> ImportSummary {
        // An import writes all over the indexes, which are far quicker while they fit in memory.
        let usualCache = try database.int("PRAGMA cache_size") ?? 0
        try database.execute(script: "PRAGMA cache_size = -110000")
        defer { try? database.execute(script: "PRAGMA cache_size = \(usualCache)") }
        func work() throws -> ImportSummary {
            labelCache.ids = [:]
            defer { labelCache.ids = nil }
            let transaction = try ImportTransaction(library: self, maker: maker)
            try body(transaction)
            return transaction.summary
        }
        guard isDryRun else {
            return try step(by: maker, work, describedAs: { $0.addedCount + $0.updated > 0 ? description : nil })
        }
        defer { itemsOutOfWordIndex = [] }
        return try database.rehearse(work)
    }
}

/// The one path by which drafts are validated, matched with what the library has, and stored.
package final class ImportTransaction {
    private enum Outcome: Comparable {
        case unchanged, updated
        case added(Int)
    }

    /// A draft that cannot be kept. The transaction can go on with the next.
    package struct Refusal: Error {
        package let failure: Failure
    }

    private let library: Library
    private let maker: UndoStep.Maker
    private let hasRemovedOrigins: Bool
    private var removedBefore: Int = 0
    private var outcomes: [Int: Outcome] = [:]
    private let edited: [String: Int]
    private var occurrences: [Origin: Int] = [:]

    init(library: Library, maker: UndoStep.Maker = .user) throws {
        self.library = library
        self.maker = maker
        hasRemovedOrigins = try library.hasRemovedOrigins()
        edited = try library.editedItemsByDigest()
    }

    fileprivate var summary: ImportSummary {
        var summary = ImportSummary()
        summary.removedBefore = removedBefore
        for outcome in outcomes.values {
            switch outcome {
            case .unchanged: summary.unchanged += 1
            case .updated: summary.updated += 1
            case .added(let kind): summary.added[Kind.allCases[kind], default: 0] += 1
            }
        }
        return summary
    }

    /// Keeps a draft, and returns its item's id. Only the user can bring back what they have removed: for any
    /// other maker such a draft is passed over, and the id is nil.
    /// - Parameters:
    ///   - list: The file or address that it came from.
    ///   - tags: Tags that the user asked for, whatever the source says.
    @discardableResult
    package func keep(_ draft: Draft, from list: String, adding tags: [String] = []) throws -> Int? {
        let incoming = try validated(draft.item)
        let record = origin(of: draft, incoming, in: list).map { OriginRecord($0, saying: incoming) }
        let known = try record.flatMap { try library.recall($0.origin) }
        var item = incoming
        let movedID = record.flatMap { $0.origin.tellsEditionsApart ? nil : edited[$0.digest] }
        if let old = try match(incoming, draft, knownID: known?.id ?? movedID, origin: record?.origin) {
            let last = known?.id == old.id ? known?.record : nil
            let merge = Merge(library: library, incoming: incoming, isGuessed: draft.isGuessed)
            item = try merge.into(old, lastSaid: last, isNews: last == nil || last?.digest != record?.digest)
            item = try tagged(item, tags)
            try library.update(old, to: item)
            note(item == old ? .unchanged : .updated, for: item.id)
        } else {
            if try wasRemoved(incoming, origin: record?.origin) {
                guard maker == .user else { return nil }
                removedBefore += 1
            }
            item.id = try library.insert(tagged(item, tags))
            note(.added(Kind.allCases.firstIndex(of: item.kind) ?? 0), for: item.id)
        }
        if let history = draft.history, try library.adopt(history, for: item) { note(.updated, for: item.id) }
        if let record, known?.record != record || known?.id != item.id {
            try library.remember(record, for: item.id, isNew: known == nil && draft.history == nil)
        }
        return item.id
    }

    /// Adds those that the history does not have yet.
    package func keep(_ heard: [HeardSong]) throws {
        for song in heard where try !library.hasHeard(song) { try library.insert(song) }
    }

    private func note(_ outcome: Outcome, for id: Int) { outcomes[id] = max(outcomes[id] ?? .unchanged, outcome) }

    /// A file is known by its content, since another may since have taken its name.
    private func wasRemoved(_ item: Item, origin: Origin?) throws -> Bool {
        guard hasRemovedOrigins else { return false }
        let content = item.mainFile?.hash.map(Origin.content)
        let name = content != nil && origin?.source == "file" ? nil : origin
        return try [content, name].compactMap { $0 }.contains(where: library.wasRemoved)
    }

    private func validated(_ item: Item) throws(Refusal) -> Item {
        do { return try item.validated() } catch { throw Refusal(failure: error) }
    }

    private func tagged(_ item: Item, _ tags: [String]) throws -> Item {
        guard !tags.isEmpty else { return item }
        var item = item
        item.tags += tags
        return try validated(item)
    }

    /// A source with no names of its own knows an entry by its list and what the entry is.
    private func origin(of draft: Draft, _ item: Item, in list: String) -> Origin? {
        guard !draft.isGuessed else { return draft.origin }
        let identity = item.kind == .station ? item.url ?? "" : item.workKey
        let origin = draft.origin ?? Origin(source: "list", key: String(Digest.of("\(list)\n\(identity)").prefix(24)))
        guard !origin.tellsEditionsApart else { return origin }
        occurrences[origin, default: 0] += 1
        let count = occurrences[origin, default: 1]
        return count == 1 ? origin : Origin(source: origin.source, key: "\(origin.key) #\(count)")
    }

    private func match(_ item: Item, _ draft: Draft, knownID: Int?, origin: Origin?) throws -> Item? {
        let known = try knownID.flatMap(library.item).flatMap { $0.kind == item.kind ? $0 : nil }
        // A list knows its entries best. A PDF is known by its content, wherever it has moved.
        if let known, !draft.isGuessed { return known }
        // What was two items in the library that exported them stays two.
        let isFree: (Item) -> Bool = { draft.history == nil || self.outcomes[$0.id] == nil }
        for record in draft.history?.origins ?? [] {
            let other = try library.recall(record.origin).flatMap { try library.item($0.id) }
            if let other, other.kind == item.kind, isFree(other) { return other }
        }
        let sameContent = try library.items(withContentOf: item).first { other in
            isFree(other) && (item.kind != .song || other.creators.map(\.folded) == item.creators.map(\.folded))
        }
        if let found = sameContent ?? known { return found }
        if let path = item.book?.file?.path, let replaced = try library.books(at: path).first(where: isFree) {
            return replaced
        }
        return try library.copies(ofWork: item).filter(isFree).first { other in
            // One list that gives two addresses for a title names two books.
            if outcomes[other.id] != nil, let url = item.url, other.url ?? url != url { return false }
            guard let origin, origin.tellsEditionsApart else { return true }
            return try !library.origins(of: other.id).contains { $0.origin.source == origin.source }
        }
    }
}
