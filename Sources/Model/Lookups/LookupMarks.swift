import Support
import TextTools

/// The values that look-ups gave a book, each by a short hash. A field that still has its value is theirs to correct.
package struct LookupMarks: Equatable, Sendable {
    private var hashes: [String: String] = [:]

    package init() {}

    package init(origins: [OriginRecord], from source: String = Origin.lookupSource) {
        for record in origins where record.origin.source == source {
            for pair in record.digest.split(separator: " ").map({ $0.split(separator: "=") }) where pair.count == 2 {
                hashes[String(pair[0])] = String(pair[1])
            }
        }
    }

    package var origin: OriginRecord { origin(from: Origin.lookupSource) }

    /// Its key is made up, since two books may have one record.
    package func origin(from source: String) -> OriginRecord {
        OriginRecord(
            origin: Origin(source: source, key: String.randomHex(bytes: 12)),
            digest: hashes.map { "\($0)=\($1)" }.sorted().joined(separator: " "), tags: [])
    }

    func has(_ value: String, as field: String) -> Bool { hashes[field] == Self.hash(value) }

    func names(_ field: String) -> Bool { hashes[field] != nil }

    package mutating func note(_ value: String?, as field: String) { hashes[field] = value.map(Self.hash) }

    private static func hash(_ value: String) -> String { String(Digest.of(value.folded).prefix(8)) }
}

extension Origin {
    /// A look-up has described the book, so its files no longer do. The record's digest holds the `LookupMarks`.
    package static let lookupSource: String = "lookup"
    /// An ISBN or a DOI that was read from a file's pages. The record's digest is its value.
    package static let printedSource: String = "printed"
    /// `add` took the title or the authors from the file. They are edits to an import, and guesses to a look-up.
    package static let guessSource: String = "guess"

    /// Whether it is a list's name for the item, and not a file's or a note of Shelf's own.
    package var isOfList: Bool {
        !barsFormat
            && ![
                "file", Self.mergedSource, Self.lookupSource, Self.printedSource, Self.guessSource, Self.archiveSource,
                Self.deviceSource,
            ].contains(source)
    }
}

extension Item {
    /// What to remember of these details, which were read from the pages of its main file.
    package func origins(ofPrinted names: [String]) -> [OriginRecord] {
        guard let hash = mainFile?.hash else { return [] }
        return names.compactMap { name in
            details[name].map {
                OriginRecord(origin: Origin(source: Origin.printedSource, key: "\(hash) \(name)"), digest: $0, tags: [])
            }
        }
    }

    /// What to remember of these fields, which `add` took from its file.
    package func origins(ofGuessed fields: Set<Field>) -> [OriginRecord] {
        var marks: LookupMarks = LookupMarks()
        if fields.contains(.title) { marks.note(title, as: "title") }
        if fields.contains(.creators) { marks.note(credits.nonEmpty, as: "authors") }
        return marks == LookupMarks() ? [] : [marks.origin(from: Origin.guessSource)]
    }

    package func without(details names: [String]) -> Item {
        var item: Item = self
        for name in names { item.details[name] = nil }
        return item
    }
}
