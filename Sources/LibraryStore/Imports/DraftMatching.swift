import Model
import Support

/// Which item of the library a draft is, if any.
extension ImportTransaction {
    func isOfRemovedItem(_ entry: ImportEntry, origin: Origin?) throws -> Bool {
        guard hasRemovedOrigins else { return false }
        return try wasRemoved(entry.item, origin: origin)
            || (entry.said != entry.item && wasRemoved(entry.said, origin: nil))
            || (skipsRemoved && entry.draft.isGuessed && library.keepsOut(resaved: entry.said))
    }

    /// A file is known by its content, since another may since have taken its name.
    private func wasRemoved(_ item: Item, origin: Origin?) throws -> Bool {
        let name = item.mainFile?.hash != nil && origin?.source == "file" ? nil : origin
        let moved: Origin? = skipsRemoved && origin?.source == "list" ? .entryOfAnyList(item) : nil
        return try (Origin.traces(of: item) + [name, moved].compactMap(\.self)).contains(where: library.wasRemoved)
    }

    func match(_ entry: ImportEntry, knownID: Int?, origin: Origin?) throws -> Item? {
        let item: Item = entry.item
        let draft: Draft = entry.draft
        let list: String = entry.list
        let isOther: (Item) -> Bool = { item.isOther(than: $0, isFromOneList: self.namers[$0.id] == list) }
        var known = try knownID.flatMap(library.item).flatMap { $0.kind == item.kind ? $0 : nil }
        if let cited = draft.entry {
            return try EntryMatching(library: library, item: item, entry: cited, key: draft.citationKeys.first)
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
        let sameContent = try library.items(withContentOf: item, key: entry.contentKey).first { other in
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
        let copies: [Item] = try item.mainFile?.hash == nil ? library.copies(ofWork: item, key: entry.workKey) : []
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
