import Model
import Support
import TextTools

/// The changes that a user makes by hand. Each is one undo step, and works on every kind.
extension Library {
    /// Keeps a new item, unless the library already has it. Lyrics go to a track of their name that has none.
    /// - Parameters:
    ///   - typed: The fields that the user gave, which no import will overwrite.
    ///   - notes: Those that stand in its file.
    package func add(_ draft: Item, typed: Set<Item.Field> = [], origins: [OriginRecord] = [], notes: FileNotes? = nil)
        throws -> Item
    {
        var item = try draft.validated()
        item.editedFields = typed
        return try step {
            try refuseTwin(of: item, otherwise: "add the \(item.kind) \(item.title.quoted)")
            if item.kind == .song, item.song?.audio == nil, let track = try track(awaiting: item, evenIfCleared: true) {
                return try give(typed: item, to: track)
            }
            let id: Int = try insert(item)
            for record in origins { try remember(record, for: id, isNew: false) }
            try notes?.keep(in: existingItem(id), of: self)
            return try existingItem(id)
        } describedAs: {
            "add \($0.song?.audio == item.song?.audio ? "" : "the lyrics of ")\($0.title.quoted)"
        }
    }

    /// Applies `change` to the item as it is stored now, and remembers which fields and details it touched.
    /// - Parameter notes: Those that stand in the files that it gets.
    package func edit(
        _ id: Int, as verb: String = "edit", notes: FileNotes? = nil, _ change: (inout Item) throws -> Void
    ) throws -> Item {
        try step {
            let old = try existingItem(id)
            var item = old
            try change(&item)
            item = try item.asEdit(of: old)
            try store(edit: item, of: old)
            for (role, name) in item.labels(sharedWith: old) { try respell(role, as: name) }
            try notes?.keep(in: existingItem(id), of: self)
            return try existingItem(id)
        } describedAs: {
            "\(verb) \($0.title.quoted)"
        }
    }

    package func setFavourite(_ isFavourite: Bool, _ ids: [Int]) throws -> [Item] {
        try step {
            try database.run("UPDATE item SET favourite = \(isFavourite) WHERE id IN (SELECT value FROM \(each: ids))")
            return try items(ids)
        } describedAs: {
            "\(isFavourite ? "fav" : "unfav") \(Self.name($0))"
        }
    }

    /// Removes the items from the library. No file is deleted.
    package func remove(_ ids: [Int]) throws -> [Item] {
        try step {
            let removed = try items(ids)
            try rememberAsRemoved(ids)
            try delete(ids)
            return removed
        } describedAs: {
            "remove \(Self.name($0))"
        }
    }

    package func existingItem(_ id: Int) throws -> Item {
        guard let item = try item(id) else {
            throw Failure(
                .notFound, "find item \(id)", because: "nothing in the library has that id",
                remedy: "Listings such as `books` and `songs` show the ids. For a title, write title:\(id).")
        }
        return item
    }

    static func name(_ items: [Item]) -> String {
        if items.count == 1, let item = items.first { return item.title.quoted }
        let kinds = Set(items.map(\.kind))
        return items.count.counted(kinds.count == 1 ? kinds.first?.rawValue ?? "item" : "item")
    }

    private func refuseTwin(of item: Item, otherwise action: String) throws {
        let sameContent = try items(withContentOf: item).first { $0.id != item.id }
        // The user may add another edition than the one whose number a file prints.
        let isCopy: (Item) -> Bool = { !item.isOther(than: $0, isFromOneList: false) }
        guard
            let twin = try sameContent
                ?? (item.id == 0 ? copies(ofWork: item, key: item.workKey).first(where: isCopy) : nil)
        else {
            return
        }
        let name = twin.title.quoted + (twin.creators.isEmpty ? "" : " by \(twin.creators.listed())")
        let shared =
            switch item.kind {
            case .book: sameContent == nil ? "title and authors" : "file"
            case .song: item.song?.lyrics.text.isEmpty == true ? "file" : "lyrics"
            case .station, .video: "address"
            }
        var remedy: String = "See it with `show \(twin.id)`, or change it with `edit \(twin.id)`."
        if item.id != 0, item.kind == .book,
            let file = twin.files.first(where: { $0.hash != nil && item.files.map(\.hash).contains($0.hash) })
        {
            remedy =
                "To move the file to this book, first use `\(twin.command(toGiveUp: file.format))`, which deletes no file. "
                + "See that book with `show \(twin.id)`."
        }
        throw Failure(
            .duplicate, action, because: "\(twin.kind) \(twin.id), \(name), already has the same \(shared)",
            remedy: remedy)
    }

    /// - Parameter item: From `asEdit`.
    func store(edit item: Item, of old: Item) throws {
        var novelty = item
        if item.kind == .book { novelty.setFiles(item.files.filter { !old.files.map(\.hash).contains($0.hash) }) }
        novelty.chooseMainFile()
        // A track is told apart by its file, and may share its words or its sound with one on another album.
        if item.song?.audio == nil, novelty.contentKey != old.contentKey, novelty.contentKey != nil {
            try refuseTwin(of: novelty, otherwise: "change \(old.title.quoted)")
        }
        try update(old, to: item)
        try forgetGuesses(of: old, changedIn: item)
        try rememberFilesRemoved(from: old, leaving: item)
    }
}

extension Item {
    /// Validated, and with whatever differs marked as edited.
    func asEdit(of old: Item) throws -> Item {
        var item = try validated()
        item.editedFields.formUnion(item.fields(differingFrom: old))
        item.editedDetails.formUnion(item.details(differingFrom: old))
        if item.song?.lyrics != old.song?.lyrics { item.details[OfferedLyrics.sourceDetail] = nil }
        return item
    }

    /// Its names that `old` has in some spelling. Typing an item's own artist or tag in another case corrects that.
    func labels(sharedWith old: Item) -> [(role: LabelRole, name: String)] {
        let roles: [(LabelRole, KeyPath<Item, [String]>)] = [(.tag, \.tags), (LabelRole(creatorOf: kind), \.creators)]
        return roles.flatMap { role, names -> [(role: LabelRole, name: String)] in
            guard self[keyPath: names] != old[keyPath: names] else { return [] }
            let keys = Set(old[keyPath: names].map(role.key))
            return self[keyPath: names].filter { keys.contains(role.key(of: $0)) }.map { (role, $0) }
        }
    }

    fileprivate func fields(differingFrom old: Item) -> Set<Field> {
        Set(
            Field.allCases.filter { field in
                switch field {
                case .title: title != old.title
                case .creators: creators != old.creators
                case .tags: tags != old.tags && Set(tags.map(\.folded)) != Set(old.tags.map(\.folded))
                case .lyrics: song?.lyrics != old.song?.lyrics
                case .url: url != old.url
                case .file: files != old.files
                case .cover: picture != old.picture
                }
            })
    }
}
