import Database
import Model
import Support
import TextTools

/// Making a file that a merge set aside a book of its own again.
extension Library {
    /// The last one of that format, as the book's details name it and where it is now.
    package func spareFile(ofFormat format: FileFormat, in book: Item) throws -> (named: Path, found: Path)? {
        guard !book.spareFiles.isEmpty else { return nil }
        let known: [ItemFile] = try rememberedReadings(of: book.id).map(\.file)
        let spares: [ItemFile] = book.spareFiles.map { path in
            known.first { $0.path.asDetail == path.text } ?? ItemFile(path: path)
        }
        guard let spare = spares.last(where: { $0.format == format }) else { return nil }
        // The library may have been moved or restored elsewhere since.
        let own: Path = folder.files.appending(spare.path.name)
        if FileStore.isNamedByContent(own) && own.exists { return (spare.path, own) }
        return (spare.path, try survivingCopy(of: spare) ?? spare.path)
    }

    /// Returns the new book. It has the place and the notes that had been made in the file.
    /// - Parameter described: What the file says about itself. It counts where nothing else has described the book.
    package func split(_ id: Int, spare named: Path, as file: ItemFile, described: Item?) throws -> Item {
        try catchUp()
        return try step {
            let old: Item = try existingItem(id)
            if let holder = try holder(of: file) {
                throw Failure(
                    .duplicate, "split \(old.title.quoted)", because: "book \(holder.id) has \(file.path) already",
                    remedy: "`edit \(id) --set \(Combination.filesDetail)=` forgets the files that were set aside.")
            }
            var rest: Item = old
            rest.removeSpare(named)
            var new: Item = Item(
                title: old.title, content: .book(Book(authors: old.creators, file: file)), tags: old.tags,
                details: old.details.filter { !$0.key.hasPrefix("other_") })
            // The merge marked what the two disagreed on, which is the first book's and no edit of this one.
            if try isKnownOnlyFromFiles(id) { new.describe(as: described) }
            try update(old, to: rest)
            try forgetAsMerged(file, from: id)
            try forgetAsMerged(ItemFile(path: named, hash: file.hash), from: id)
            new.id = try insert(new.validated())
            try returnReading(in: file, from: old, to: new.id)
            return try existingItem(new.id)
        } describedAs: {
            "split the \(file.format) off \($0.title.quoted)"
        }
    }

    private func returnReading(in file: ItemFile, from old: Item, to new: Int) throws {
        let readings: [FileReading] = try rememberedReadings(of: old.id)
        func reading(in file: ItemFile?) -> FileReading? {
            file.flatMap { file in
                readings.first { file.hash == nil ? $0.file.path == file.path : $0.file.hash == file.hash }
            }
        }
        guard let leaving = reading(in: file) else { return }
        try copyNoteRecords(of: old.id, to: new)
        let staying: FileReading? = reading(in: old.file(ofFormat: file.format))
        let present: Locator? = try savedPlace(of: old.id, in: file.format)?.locator
        var placesReturned: [Locator] = []
        if let place = leaving.place {
            try put(place, in: new, turnOf: old.id)
            placesReturned.append(place)
            // The book has not been read on from the other file's place, so it gets its own back.
            if present?.isSamePoint(as: place) == true, let staying {
                if let own = staying.place {
                    try put(own, in: old.id, turnOf: old.id)
                    placesReturned.append(own)
                } else {
                    try database.run("DELETE FROM place WHERE item = \(old.id) AND format = \(file.format.name)")
                }
            }
        }
        for note in try notes(in: file.format, of: old.id) {
            let locator: Locator = note.place.locator
            if leaving.holds(note) {
                try insert(note.copy(in: new))
                if staying?.holds(note) == true { continue }
            } else if note.note != FileReading.noteOfPlace || !placesReturned.contains(where: locator.isSamePoint) {
                continue
            }
            try database.run("DELETE FROM annotation WHERE id = \(note.id)")
        }
        try database.run("DELETE FROM origin WHERE source = \(Origin.mergedSource) AND key = \(leaving.origin.key)")
    }

    /// Just behind the other book among those read last.
    private func put(_ place: Locator, in book: Int, turnOf other: Int) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, turn)
            SELECT \(book), \(place.format.name), \(place.part), \(place.offset), \(place.fraction),
                coalesce(max(turn) - \(book == other ? 0 : 1), 0)
            FROM place WHERE item = \(other) AND format = \(place.format.name)
            """)
    }
}

extension Locator {
    fileprivate func isSamePoint(as other: Locator) -> Bool { part == other.part && offset == other.offset }
}
