import Model
import Support
import TextTools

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

    private static let mostMergesListed: Int = 10

    private let library: Library
    private let skipsRemoved: Bool
    private let hasRemovedOrigins: Bool
    /// All of the summary but its counts of items.
    private var tally: ImportSummary = ImportSummary()
    /// The list that last named each item.
    private var namers: [Int: String] = [:]
    /// The items that a file of their own has named.
    private var guessed: Set<Int> = []
    private var outcomes: [Int: Outcome] = [:]
    private let edited: [String: Int]
    private var occurrences: [Origin: Int] = [:]

    init(library: Library, skipsRemoved: Bool = false) throws {
        self.library = library
        self.skipsRemoved = skipsRemoved
        hasRemovedOrigins = try library.hasRemovedOrigins()
        edited = try library.editedItemsByDigest()
    }

    var summary: ImportSummary {
        var summary = tally
        for outcome in outcomes.values {
            switch outcome {
            case .unchanged: summary.unchanged += 1
            case .updated: summary.updated += 1
            case .added(let kind): summary.added[Kind.allCases[kind], default: 0] += 1
            }
        }
        return summary
    }

    /// Keeps a draft, and returns its item's id, or nil if it is passed over because the user removed that item.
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
        let ownOrigin = record?.origin.within(feed: list)
        let own = try ownOrigin.flatMap(library.recall)
        if let old = try match(incoming, draft, in: list, knownID: known?.id ?? movedID, origin: record?.origin) {
            let ownLast = own?.id == old.id ? own?.record : nil
            let last = ownLast ?? (known?.id == old.id ? known?.record : nil)
            var merge = Merge(library: library, incoming: incoming, isGuessed: draft.isGuessed)
            merge.dropsTags = ownOrigin == nil || ownLast != nil
            item = try merge.into(old, lastSaid: last, isNews: last == nil || last?.digest != record?.digest)
            item = try tagged(item, tags)
            try library.update(old, to: item)
            if outcomes[item.id] != nil { noteMerge(of: draft, from: list, into: item) }
            note(item == old ? .unchanged : .updated, for: item.id)
        } else {
            if try wasRemoved(incoming, origin: record?.origin) {
                guard !skipsRemoved else {
                    tally.leftRemoved += 1
                    return nil
                }
                tally.removedBefore += 1
            }
            item.id = try library.insert(tagged(item, tags))
            note(.added(Kind.allCases.firstIndex(of: item.kind) ?? 0), for: item.id)
        }
        namers[item.id] = list
        if draft.isGuessed { guessed.insert(item.id) }
        if let ownOrigin, let record, own?.record.digest != record.digest || own?.id != item.id {
            let said = OriginRecord(origin: ownOrigin, digest: record.digest, tags: record.tags)
            try library.remember(said, for: item.id, isNew: own == nil)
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

    /// A list and the file that it names are one thing to the user, so those two are no merge.
    private func noteMerge(of draft: Draft, from list: String, into item: Item) {
        if draft.isGuessed && !guessed.contains(item.id) && draft.item.mainFile?.path == item.mainFile?.path { return }
        tally.mergedCount += 1
        guard tally.merges.count < Self.mostMergesListed else { return }
        tally.merges.append(ImportSummary.Merged(source: list, line: draft.line, title: draft.item.title, into: item))
    }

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

    /// Entries that look alike are numbered.
    private func origin(of draft: Draft, _ item: Item, in list: String) -> Origin? {
        guard !draft.isGuessed else { return draft.origin }
        let origin = draft.origin ?? .entry(item, in: list)
        guard !origin.tellsEditionsApart else { return origin }
        occurrences[origin, default: 0] += 1
        let count = occurrences[origin, default: 1]
        return count == 1 ? origin : Origin(source: origin.source, key: "\(origin.key) #\(count)")
    }

    private func match(_ item: Item, _ draft: Draft, in list: String, knownID: Int?, origin: Origin?) throws -> Item? {
        let isOther: (Item) -> Bool = { item.isOther(than: $0, isFromOneList: self.namers[$0.id] == list) }
        var known = try knownID.flatMap(library.item).flatMap { $0.kind == item.kind ? $0 : nil }
        // An earlier Shelf may have taken two entries for one.
        if let shared = known, outcomes[shared.id] != nil, shared.editedFields.isDisjoint(with: [.title, .creators]),
            shared.mainFile?.hash == nil, isOther(shared)
        {
            known = nil
        }
        // A list knows its entries best. A PDF is known by its content, wherever it has moved.
        if let known, !draft.isGuessed { return known }
        // What was two items in the library that exported them stays two.
        let isFree: (Item) -> Bool = { draft.history == nil || self.outcomes[$0.id] == nil }
        for record in draft.history?.origins ?? [] {
            let other = try library.recall(record.origin).flatMap { try library.item($0.id) }
            if let other, other.kind == item.kind, isFree(other) { return other }
        }
        let sameContent = try library.items(withContentOf: item).first { other in
            isFree(other) && (item.kind != .song || !isOther(other))
        }
        if let found = sameContent ?? known { return found }
        if let path = item.book?.file?.path, let replaced = try library.books(at: path).first(where: isFree) {
            return replaced
        }
        return try library.copies(ofWork: item).filter(isFree).first { other in
            if isOther(other) { return false }
            // One list that gives two addresses for a title names two books.
            if outcomes[other.id] != nil, let url = item.url, other.url ?? url != url { return false }
            guard let origin, origin.tellsEditionsApart else { return true }
            return try !library.origins(of: other.id).contains { $0.origin.source == origin.source }
        }
    }
}
