import Model
import Support
import TextTools

/// The one path by which drafts are validated, matched with what the library has, and stored.
package final class ImportTransaction {
    enum Outcome: Comparable {
        case unchanged, updated
        case added(Int)
    }

    /// A draft that cannot be kept. The transaction can go on with the next.
    package struct Refusal: Error {
        package let failure: Failure
    }

    private struct Entry {
        let draft: Draft
        /// The draft's item, validated. Its source knows it by this.
        let said: Item
        /// The same, with the user's names for those that they gave up.
        let item: Item
        let list: String
        let tags: [String]

        /// The draft with the origin that its own spelling gives it.
        var named: Draft { Draft(item, origin: draft.origin ?? .entry(said, in: list)) }
    }

    private static let mostMergesListed: Int = 10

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
    private let hasRemovedOrigins: Bool
    private let hasMergedItems: Bool
    private let hasTracks: Bool
    /// All of the summary but its counts of items.
    var tally: ImportSummary = ImportSummary()
    /// The list that last named each item.
    private var namers: [Int: String] = [:]
    /// The items that a file of their own has named, with the formats of those files.
    private var guessed: [Int: Set<FileFormat>] = [:]
    private let books: BookMatching
    private let displacement: Displacement
    /// The books that this import has added, and whose main file no export has given.
    private var unsettled: Set<Int> = []
    private var outcomes: [Int: Outcome] = [:]
    private let edited: [String: Int]
    private var names: EntryNames
    private var keys: ImportedKeys
    /// Entries of the current list that may correct an earlier entry. That shows only once the list has ended.
    private var waiting: [Entry] = []
    /// The items of the current list by what it said of them, so that a repeated row is known as one.
    private var itemsByDigest: [String: Int] = [:]
    private var currentList: String?
    let renamings: Renamings
    /// For each export, what its ids have become.
    private var exportedIDs: [String: [Int: Int]] = [:]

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

    /// Keeps a draft, and returns its item's id. That is nil if it is passed over because the user removed that item,
    /// or if it has to wait for the end of its list.
    /// - Parameters:
    ///   - list: The file or address that it came from.
    ///   - tags: Tags that the user asked for, whatever the source says.
    @discardableResult
    package func keep(_ given: Draft, from list: String, adding tags: [String] = []) throws -> Int? {
        let draft: Draft = try hasTracks ? library.yieldingTakenPath(given) : given
        if list != currentList {
            try finishList()
            currentList = list
        }
        if let original = try keepNotes(ofCopy: draft, from: list) {
            note(.unchanged, for: original)
            return original
        }
        let said: Item = try validated(draft.item)
        let entry = Entry(draft: draft, said: said, item: renamings.applied(to: said), list: list, tags: tags)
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

    private func store(_ entry: Entry, as origin: Origin?) throws -> Int? {
        let draft = entry.draft
        let incoming = entry.item
        let list = entry.list
        let tags = entry.tags
        let record = origin.map { OriginRecord($0, saying: entry.said) }
        let known = try record.flatMap { try library.recall($0.origin) }
        var item = incoming
        let isRecalled = draft.clues?.isRecalled == true
        let movedID = record.flatMap { $0.origin.tellsEditionsApart ? nil : edited[$0.digest] }
        let ownOrigin = record?.origin.within(feed: list)
        let own = try ownOrigin.flatMap(library.recall)
        let isRepeatable = known == nil && origin?.tellsEditionsApart == false
        let repeated = try record.flatMap { isRepeatable ? itemsByDigest[$0.digest] : nil }.flatMap(library.item)
        if let old = try repeated ?? match(incoming, draft, in: list, knownID: known?.id ?? movedID, origin: origin) {
            let ownLast = own?.id == old.id ? own?.record : nil
            let last = ownLast ?? (known?.id == old.id ? known?.record : nil)
            var merge = Merge(library: library, incoming: incoming, isGuessed: draft.isGuessed)
            merge.dropsTags = ownOrigin == nil || ownLast != nil
            merge.clues = draft.clues
            merge.renamings = renamings
            merge.choosesMainFile = unsettled.contains(old.id)
            if hasMergedItems {
                merge.isAbsorbed = try library.recognise(
                    draft, named: origin, asAbsorbedBy: old.id, isFirstMeeting: last == nil)
            }
            let isNews = !isRecalled && (last == nil || last?.digest != record?.digest)
            let isSpared: Bool = sparesEditedTags && old.editedFields.contains(.tags)
            item = try tagged(merge.into(old, lastSaid: last, isNews: isNews), isSpared ? [] : tags)
            try library.update(old, to: item)
            if merge.isAbsorbed { try library.moveAbsorbedMarks(from: old, to: item) }
            if !noteJoins(of: draft, from: list, to: old, giving: item), isRepeat(draft, of: item) {
                noteMerge(of: draft, from: list, into: item)
            }
            let remarks: [String] = try MergeRemarks(library: library, draft: draft, incoming: incoming, source: list)
                .on(old, becoming: item, isFirstMeeting: last == nil)
            remark(remarks)
            if old.mainFile?.hash == nil && item.mainFile?.hash != nil { try noteFirstFile(of: item, from: list) }
            note(item == old ? .unchanged : .updated, for: item.id)
        } else {
            if draft.isGuessed, let book = try incoming.mainFile?.hash.flatMap(library.bookThatLost) {
                tally.leftRemoved += 1
                if tally.removedFiles.count < Self.mostMergesListed { tally.removedFiles.append((list, book)) }
                return nil
            }
            if try wasRemoved(incoming, origin: record?.origin)
                || (entry.said != incoming && wasRemoved(entry.said, origin: nil))
                || (skipsRemoved && hasRemovedOrigins && draft.isGuessed && library.keepsOut(resaved: entry.said))
            {
                guard !skipsRemoved else {
                    tally.leftRemoved += 1
                    return nil
                }
                tally.removedBefore += 1
            }
            item.id = try library.insert(tagged(item, tags))
            if item.kind == .book && draft.history == nil { unsettled.insert(item.id) }
            noteAdded(item)
        }
        namers[item.id] = list
        onKeeping?(list, item.id)
        if draft.history != nil { exportedIDs[list, default: [:]][incoming.id] = item.id }
        if let record, item.kind == .book { itemsByDigest[record.digest] = item.id }
        if draft.isGuessed { guessed[item.id, default: []].insert(incoming.mainFormat) }
        books.noteKept(item)
        for printed in incoming.origins(ofPrinted: draft.clues?.printedDetails ?? []) {
            try library.remember(printed, for: item.id, isNew: false)
        }
        if let ownOrigin, let record, own?.record.digest != record.digest || own?.id != item.id {
            let said = OriginRecord(origin: ownOrigin, digest: record.digest, tags: record.tags)
            if own == nil && outcomes[item.id] == .unchanged { try library.forgetMovedFeed(saying: said, of: item.id) }
            try library.remember(said, for: item.id, isNew: own == nil)
        }
        if let history = draft.history, try library.adopt(history, of: incoming.files, for: item, noting: &tally.notes)
        {
            note(.updated, for: item.id)
        }
        for notes in draft.notes { try keep(notes, in: item, from: list) }
        try takeKeys(of: entry, for: item)
        // Shelf's own bibliography only repeats what the library knew, and is no source of it.
        if draft.entry?.isExported == true && known == nil && outcomes[item.id] == .unchanged { return item.id }
        if let record, (known?.record != record && !isRecalled) || known?.id != item.id {
            try library.remember(record, for: item.id, isNew: known == nil && draft.history == nil)
        }
        return item.id
    }

    private func takeKeys(of entry: Entry, for book: Item) throws {
        guard book.kind == .book else { return }
        let news: String? = try keys.take(entry.draft.citationKeys, saying: entry.said, for: book)
        if let news { remark([entry.list.singleLine + (entry.draft.line.map { ", line \($0)" } ?? "") + ": " + news]) }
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

    func remark(_ remarks: [String]) {
        tally.remarkCount += remarks.count
        tally.remarks += remarks.prefix(max(0, Self.mostMergesListed - tally.remarks.count))
    }

    func noteAdded(_ item: Item) { note(.added(Kind.allCases.firstIndex(of: item.kind) ?? 0), for: item.id) }

    func note(_ outcome: Outcome, for id: Int) { outcomes[id] = max(outcomes[id] ?? .unchanged, outcome) }

    /// Whether an earlier draft named the same, or the draft is another file with the content of the item's own.
    /// A list and the file that it names are one thing to the user, and so are a book's formats.
    private func isRepeat(_ draft: Draft, of item: Item) -> Bool {
        guard draft.isGuessed else { return outcomes[item.id] != nil }
        if guessed[item.id]?.contains(draft.item.mainFormat) == true { return true }
        guard let file = draft.item.mainFile,
            let kept = item.file(ofFormat: file.format) ?? item.files.first(where: { $0.hash == file.hash })
        else { return false }
        return kept.path != file.path && !library.folder.owns(kept.path)
    }

    /// Returns whether any of the draft's files became a further format of the book.
    private func noteJoins(of draft: Draft, from list: String, to old: Item, giving item: Item) -> Bool {
        guard !old.files.isEmpty, item.files.count > old.files.count else { return false }
        for file in item.files where old.file(ofFormat: file.format) == nil {
            tally.joinedCount += 1
            if tally.joins.count < Self.mostMergesListed {
                tally.joins.append((draft.isGuessed ? list : file.path.description, item))
            }
        }
        return true
    }

    func noteMerge(of draft: Draft, from list: String, into item: Item) {
        tally.mergedCount += 1
        guard tally.merges.count < Self.mostMergesListed else { return }
        let lost =
            draft.isGuessed
            ? [] : draft.item.details.filter { item.details[$0.key] != $0.value.tidyLines }.keys.sorted()
        tally.merges.append(
            ImportSummary.Merged(
                source: list, line: draft.line, title: draft.item.title, into: item, detailsLeftOut: lost))
    }

    /// A file is known by its content, since another may since have taken its name.
    private func wasRemoved(_ item: Item, origin: Origin?) throws -> Bool {
        guard hasRemovedOrigins else { return false }
        let name = item.mainFile?.hash != nil && origin?.source == "file" ? nil : origin
        let moved: Origin? = skipsRemoved && origin?.source == "list" ? .entryOfAnyList(item) : nil
        return try (Origin.traces(of: item) + [name, moved].compactMap(\.self)).contains(where: library.wasRemoved)
    }

    private func validated(_ item: Item) throws(Refusal) -> Item {
        do { return try item.validated() } catch { throw Refusal(failure: error) }
    }

    func tagged(_ item: Item, _ tags: [String]) throws -> Item {
        guard !tags.isEmpty else { return item }
        var item = item
        item.tags += tags
        return try validated(item)
    }

    private func match(_ item: Item, _ draft: Draft, in list: String, knownID: Int?, origin: Origin?) throws -> Item? {
        let isOther: (Item) -> Bool = { item.isOther(than: $0, isFromOneList: self.namers[$0.id] == list) }
        var known = try knownID.flatMap(library.item).flatMap { $0.kind == item.kind ? $0 : nil }
        if let entry = draft.entry {
            return try EntryMatching(library: library, item: item, entry: entry, key: draft.citationKeys.first)
                .book(known: known) { namers[$0.id] != list }
        }
        // An earlier Shelf may have taken two entries for one.
        if let shared = known, outcomes[shared.id] != nil, shared.editedFields.isDisjoint(with: [.title, .creators]),
            shared.mainFile?.hash == nil, shared.song?.audio == nil, isOther(shared.withoutEditedDetails)
        {
            known = nil
        }
        // A list knows its entries best. A file is known by its content, wherever it has moved.
        if let known, !draft.isGuessed { return known }
        // What was two items in the library that exported them stays two.
        let isFree: (Item) -> Bool = { draft.history == nil || self.outcomes[$0.id] == nil }
        // Unless they have been merged here since.
        func admits(_ other: Item) throws -> Bool {
            if isFree(other) { return true }
            return try hasMergedItems && outcomes[other.id] ?? .unchanged <= .updated && library.isMerged(other.id)
        }
        for record in draft.history?.origins ?? [] {
            let other = try library.recall(record.origin).flatMap { try library.item($0.id) }
            if let other, other.kind == item.kind, try admits(other) { return other }
        }
        let sameContent = try library.items(withContentOf: item).first { other in
            isFree(other) && (item.kind != .song || !isOther(other)) && !item.hasOtherEdition(in: other)
                && !item.isOtherTrack(than: other)
        }
        if let found = sameContent ?? known { return found }
        if hasMergedItems, let merged = try library.item(thatAbsorbed: item, isExported: draft.history != nil),
            try admits(merged)
        {
            return merged
        }
        if hasTracks, let song = item.song {
            guard song.audio != nil else {
                return try library.track(awaiting: item).flatMap { isFree($0) ? $0 : nil }
            }
            return try library.tracks(like: item).first(where: isFree)
        }
        guard item.kind == .book else { return nil }
        for file in item.files {
            if let replaced = try library.books(at: file.path).first(where: isFree) { return replaced }
        }
        func isApart(_ other: Item) throws -> Bool {
            // One list that gives two addresses for a title names two books.
            let isOneList = draft.clues == nil || other.mainFile == nil
            if isOneList, outcomes[other.id] != nil, let url = item.url, other.url ?? url != url { return true }
            guard let origin, origin.tellsEditionsApart, isOneList else { return false }
            return try library.origins(of: other.id).contains { $0.origin.source == origin.source }
        }
        let found = try books.first(for: item, draft) { other in
            try isFree(other) && !isApart(other) && (draft.isGuessed || namers[other.id] != list || !isOther(other))
        }
        if let found { return found }
        let copies: [Item] = try item.mainFile?.hash == nil ? library.copies(ofWork: item) : []
        return try copies.first { try isFree($0) && !isOther(library.withoutPrinted($0)) && !isApart($0) }
            ?? waitingBooks.book(for: item, draft) { try isFree($0) && !isApart($0) && namers[$0.id] != list }
    }
}

extension Item {
    /// Whether two books that share a further file differ in the main one.
    fileprivate func hasOtherEdition(in other: Item) -> Bool {
        guard let file = book?.file, let hash = file.hash else { return false }
        return other.file(ofFormat: file.format)?.hash ?? hash != hash
    }
}
