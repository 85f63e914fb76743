import Database
import Model
import Support
import TextTools

/// Taking files from a book, in a way that no import takes back.
extension Library {
    /// Makes one of a book's files a book of its own, with its place and its notes, and returns that.
    /// - Parameters:
    ///   - described: What the files say about themselves. It counts where nothing else has described the book.
    ///   - notes: The ids of annotations that go with it, besides those that were made in it.
    package func split(
        _ id: Int, format: FileFormat, described: [FileFormat: Item] = [:], takingNotes notes: [Int] = []
    ) throws -> Item {
        try catchUp()
        return try step {
            let old = try existingItem(id)
            let file = try Self.file(of: old, toSplitOff: format)
            var rest = old
            rest.removeFile(ofFormat: format)
            rest.editedFields.insert(.file)
            var new = Item(
                title: old.title, content: .book(Book(authors: old.creators, file: file)), tags: old.tags,
                details: old.details)
            new.details[Combination.filesDetail] = nil
            new.picture = old.picture
            new.editedFields = rest.editedFields.subtracting([.url])
            new.editedDetails = old.editedDetails
            if try isKnownOnlyFromFiles(id) {
                new.describe(as: described[format])
                if old.bestDescribedFile == file {
                    rest.describe(as: rest.bestDescribedFile.flatMap { described[$0.format] })
                }
            }
            try update(old, to: rest.validated())
            new.id = try insert(new.validated())
            try forgetAsMerged(file, from: id)
            try moveReading(in: format, and: notes, from: id, to: new.id)
            try bar([file], from: id, as: Origin.splitFileSource)
            try bar(rest.files, from: new.id, as: Origin.splitFileSource)
            return try existingItem(new.id)
        } describedAs: {
            "split the \(format) off \($0.title.quoted)"
        }
    }

    /// The file, or why it cannot be made a book of its own.
    package static func file(of book: Item, toSplitOff format: FileFormat) throws(Failure) -> ItemFile {
        let action = "split \(book.title.quoted)"
        let file = try book.existingFile(ofFormat: format, to: action)
        guard book.files.count == 1 else { return file }
        throw Failure(
            .invalid, action, because: "it has only that one file", remedy: "`show \(book.id)` lists a book's files.")
    }

    /// Whether no list has described the item, so that its title and authors are a file's.
    func isKnownOnlyFromFiles(_ id: Int) throws -> Bool {
        try origins(of: id).allSatisfy {
            ["file", Origin.mergedSource, Origin.printedSource, Origin.guessSource, Origin.deviceSource].contains(
                $0.origin.source)
                || $0.origin.barsFormat
        }
    }

    /// The formats that no import may give the book.
    func barredFormats(of id: Int) throws -> Set<FileFormat> {
        Set(try origins(of: id).filter(\.origin.barsFormat).map { FileFormat($0.digest) })
    }

    /// The book from which the user has taken the file with this content.
    func bookThatLost(_ hash: String) throws -> Int? {
        try recall(Origin(source: Origin.removedFileSource, key: hash))?.id
    }

    func rememberFilesRemoved(from old: Item, leaving item: Item) throws {
        guard item.kind == .book, item.files != old.files else { return }
        for record in try origins(of: item.id)
        where record.origin.barsFormat && item.file(ofFormat: FileFormat(record.digest)) != nil {
            try forget(record.origin)
        }
        // A book whose only file was taken away is given none anyway.
        guard item.mainFile != nil else { return }
        try bar(old.files.filter { item.file(ofFormat: $0.format) == nil }, from: item.id, as: Origin.removedFileSource)
    }

    private func bar(_ files: [ItemFile], from id: Int, as source: String) throws {
        for file in files {
            let key = (file.hash ?? file.path.text) + (source == Origin.splitFileSource ? " \(id)" : "")
            let record = OriginRecord(origin: Origin(source: source, key: key), digest: file.format.name, tags: [])
            try remember(record, for: id, isNew: false)
        }
        // The original of a copy is known by its path, and is no longer this book's.
        let formats = files.map(\.format)
        for origin in try origins(of: id).map(\.origin)
        where origin.source == "file" && formats.contains(FileFormat(of: Path(origin.key))) {
            try forget(origin)
        }
    }

    private func forget(_ origin: Origin) throws {
        try database.run("DELETE FROM origin WHERE source = \(origin.source) AND key = \(origin.key)")
    }

    /// The place in that file, the notes that were made in it, and the notes with the ids `others`.
    private func moveReading(in format: FileFormat, and others: [Int], from old: Int, to new: Int) throws {
        let rows: SQL = "item = \(old) AND format = \(format.name)"
        let notes: SQL = "item = \(old) AND (format = \(format.name) OR id IN (SELECT value FROM \(each: others)))"
        let place: SQL = "format, part, start, fraction, turn, time"
        let note: SQL = Self.annotationColumns
        try database.run("INSERT INTO place (item, \(place)) SELECT \(new), \(place) FROM place WHERE \(rows)")
        try database.run(
            "INSERT INTO annotation (item, \(note)) SELECT \(new), \(note) FROM annotation WHERE \(notes) ORDER BY id")
        try copyNoteRecords(of: old, to: new)
        try database.run("DELETE FROM place WHERE \(rows)")
        try database.run("DELETE FROM annotation WHERE \(notes)")
    }
}

extension Item {
    mutating func describe(as other: Item?) {
        guard let other else { return }
        let own: [String: String] = details
        details = other.details
        for name in editedDetails { details[name] = own[name] }
        if !editedFields.contains(.title) && !other.title.isEmpty { title = other.title }
        if !editedFields.contains(.creators) { creators = other.creators }
    }
}
