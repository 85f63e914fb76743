import Model
import Support
import TextTools

/// Adds an entry or merges it into its item, and remembers what its source said.
extension ImportTransaction {
    /// How sources know an entry, and what they last said under those names.
    private struct Naming {
        let record: OriginRecord?
        let known: (id: Int, record: OriginRecord)?
        /// The name within one feed.
        let ownOrigin: Origin?
        let own: (id: Int, record: OriginRecord)?
    }

    /// Returns its item's id, or nil if it is passed over.
    func store(_ entry: ImportEntry, as origin: Origin?) throws -> Int? {
        let ownOrigin: Origin? = origin?.within(feed: entry.list)
        let naming: Naming = Naming(
            record: origin.map { OriginRecord(origin: $0, digest: entry.digest, tags: entry.said.tags) },
            known: try origin.flatMap(library.recall), ownOrigin: ownOrigin, own: try ownOrigin.flatMap(library.recall))
        let goesByDigest: Bool = origin?.tellsEditionsApart == false && naming.known == nil
        let repeated: Item? = try goesByDigest ? itemsByDigest[entry.digest].flatMap(library.item) : nil
        let knownID: Int? = goesByDigest ? edited[entry.digest] : naming.known?.id
        let old: Item? = try repeated ?? match(entry, knownID: knownID, origin: origin)
        guard let item = try old.map({ try merge(entry, naming, into: $0) }) ?? add(entry, origin: origin) else {
            return nil
        }
        noteKept(entry, naming, as: item)
        try remember(entry, naming, for: item)
        return item.id
    }

    private func merge(_ entry: ImportEntry, _ naming: Naming, into old: Item) throws -> Item {
        let draft: Draft = entry.draft
        let list: String = entry.list
        let ownLast: OriginRecord? = naming.own?.id == old.id ? naming.own?.record : nil
        let last: OriginRecord? = ownLast ?? (naming.known?.id == old.id ? naming.known?.record : nil)
        var merge: Merge = Merge(library: library, incoming: entry.item, isGuessed: draft.isGuessed)
        merge.dropsTags = naming.ownOrigin == nil || ownLast != nil
        merge.clues = draft.clues
        merge.renamings = renamings
        merge.choosesMainFile = unsettled.contains(old.id)
        if hasMergedItems {
            merge.isAbsorbed = try library.recognise(
                draft, named: naming.record?.origin, asAbsorbedBy: old.id, isFirstMeeting: last == nil)
        }
        let isNews: Bool = draft.clues?.isRecalled != true && (last == nil || last?.digest != naming.record?.digest)
        let isSpared: Bool = sparesEditedTags && old.editedFields.contains(.tags)
        let item: Item = try tagged(merge.into(old, lastSaid: last, isNews: isNews), isSpared ? [] : entry.tags)
        try library.update(old, to: item)
        if merge.isAbsorbed { try library.moveAbsorbedMarks(from: old, to: item) }
        if !noteJoins(of: draft, from: list, to: old, giving: item), isRepeat(draft, of: item) {
            noteMerge(of: draft, from: list, into: item)
        }
        let remarks: [String] = try MergeRemarks(library: library, draft: draft, incoming: entry.item, source: list)
            .on(old, becoming: item, isFirstMeeting: last == nil)
        remark(remarks)
        if old.mainFile?.hash == nil && item.mainFile?.hash != nil { try noteFirstFile(of: item, from: list) }
        note(item == old ? .unchanged : .updated, for: item.id)
        return item
    }

    /// Nil if it stays out, because the user has removed it.
    private func add(_ entry: ImportEntry, origin: Origin?) throws -> Item? {
        var item: Item = entry.item
        if entry.draft.isGuessed, let book = try item.mainFile?.hash.flatMap(library.bookThatLost) {
            tally.leftRemoved += 1
            if tally.removedFiles.count < Self.mostListed { tally.removedFiles.append((entry.list, book)) }
            return nil
        }
        if try isOfRemovedItem(entry, origin: origin) {
            guard !skipsRemoved else {
                tally.leftRemoved += 1
                return nil
            }
            tally.removedBefore += 1
        }
        item.id = try library.insert(entry.asNew ?? NewItem(tagged(item, entry.tags), in: library.folder))
        if item.kind == .book && entry.draft.history == nil { unsettled.insert(item.id) }
        noteAdded(item)
        return item
    }

    /// For the drafts that follow.
    private func noteKept(_ entry: ImportEntry, _ naming: Naming, as item: Item) {
        namers[item.id] = entry.list
        onKeeping?(entry.list, item.id)
        if entry.draft.history != nil { exportedIDs[entry.list, default: [:]][entry.item.id] = item.id }
        if naming.record != nil && item.kind == .book { itemsByDigest[entry.digest] = item.id }
        if entry.draft.isGuessed { guessed[item.id, default: []].insert(entry.item.mainFormat) }
        books.noteKept(item)
    }

    /// Its origins, history, notes and citation keys.
    private func remember(_ entry: ImportEntry, _ naming: Naming, for item: Item) throws {
        let draft: Draft = entry.draft
        let (known, own) = (naming.known, naming.own)
        for printed in entry.item.origins(ofPrinted: draft.clues?.printedDetails ?? []) {
            try library.remember(printed, for: item.id, isNew: false)
        }
        if let origin = naming.ownOrigin, own?.record.digest != entry.digest || own?.id != item.id {
            let said: OriginRecord = OriginRecord(origin: origin, digest: entry.digest, tags: entry.said.tags)
            if own == nil && outcomes[item.id] == .unchanged { try library.forgetMovedFeed(saying: said, of: item.id) }
            try library.remember(said, for: item.id, isNew: own == nil)
        }
        if let history = draft.history,
            try library.adopt(history, of: entry.item.files, for: item, noting: &tally.notes)
        {
            note(.updated, for: item.id)
        }
        for notes in draft.notes { try keep(notes, in: item, from: entry.list) }
        try takeKeys(of: entry, for: item)
        // Shelf's own bibliography only repeats what the library knew, and is no source of it.
        if draft.entry?.isExported == true && known == nil && outcomes[item.id] == .unchanged { return }
        if let record = naming.record,
            (known?.record != record && draft.clues?.isRecalled != true) || known?.id != item.id
        {
            // An export's history may have brought this very origin.
            let isNew: Bool = try known == nil && (draft.history == nil || library.recall(record.origin) == nil)
            try library.remember(record, for: item.id, isNew: isNew)
        }
    }

    private func takeKeys(of entry: ImportEntry, for book: Item) throws {
        guard book.kind == .book else { return }
        let news: String? = try keys.take(entry.draft.citationKeys, saying: entry.said, for: book)
        if let news { remark([entry.list.singleLine + (entry.draft.line.map { ", line \($0)" } ?? "") + ": " + news]) }
    }
}
