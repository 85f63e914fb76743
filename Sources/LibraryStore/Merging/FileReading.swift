import Database
import Model
import Support

/// The place and the notes that had been made in one file, when a merge pooled them with those of another.
///
/// It is kept as an origin of the merged book, so that undo, backups and exports carry it.
struct FileReading {
    /// Of the bookmark that a merge makes of a place.
    static let noteOfPlace: String = "Where the other copy was left"
    fileprivate static let keyStart: String = "reading "

    let file: ItemFile
    let place: Locator?
    /// The `identities` of each.
    let notes: [String]

    var origin: Origin { Origin(source: Origin.mergedSource, key: Self.keyStart + (file.hash ?? file.path.text)) }

    /// Unlike an id, they are the same in the next library. One outlasts a change of its note, and the other holds for
    /// the same note in the other copy.
    static func identities(of note: Annotation) -> [String] {
        let locator: Locator = note.place.locator
        let place: String =
            "\(locator.part) \(locator.offset) \(note.devicePlace.location ?? 0)\n\(note.quote?.passage ?? "")"
        return ["\(note.added.seconds)", "\n" + note.note].map { String(Digest.of(place + $0).prefix(12)) }
    }

    func holds(_ note: Annotation) -> Bool { Self.identities(of: note).contains(where: notes.contains) }

    fileprivate var json: JSON {
        [
            "path": JSON(file.path.text), "format": JSON(file.format.name), "hash": JSON(file.hash),
            "part": JSON(place?.part), "offset": JSON(place?.offset), "fraction": JSON(place?.fraction),
            "notes": JSON(notes),
        ]
    }
}

extension FileReading {
    /// An export may have brought it, so nothing in it is taken on trust.
    fileprivate init?(_ record: OriginRecord) {
        guard record.origin.source == Origin.mergedSource, record.origin.key.hasPrefix(Self.keyStart),
            let json = try? JSON(parsing: record.digest), let path = json["path"].string,
            let format = json["format"].string.map({ FileFormat($0) })
        else { return nil }
        let most: Int = Int(Int32.max)
        file = ItemFile(path: Path(path), format: format, hash: json["hash"].string)
        place = json["part"].int.map { part in
            Locator(
                format: format, part: part.clamped(to: 1...most),
                offset: (json["offset"].int ?? 0).clamped(to: 0...most),
                fraction: json["fraction"].double?.clamped(to: 0...1))
        }
        notes = json["notes"].strings
    }
}

extension Library {
    func reading(in file: ItemFile, of book: Int) throws -> FileReading {
        FileReading(
            file: file, place: try savedPlace(of: book, in: file.format)?.locator,
            notes: try notes(in: file.format, of: book).flatMap(FileReading.identities))
    }

    func remember(_ reading: FileReading, for book: Int) throws {
        try remember(OriginRecord(origin: reading.origin, digest: reading.json.text, tags: []), for: book, isNew: false)
    }

    func rememberedReadings(of book: Int) throws -> [FileReading] { try origins(of: book).compactMap(FileReading.init) }

    /// Bookmarks and highlights, with those whose device did not say in what file it made them.
    func notes(in format: FileFormat, of book: Int) throws -> [Annotation] {
        try annotations(of: book).filter { [format, .unknown].contains($0.place.locator.format) }
    }
}
