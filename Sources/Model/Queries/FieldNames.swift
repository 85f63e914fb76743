import TextTools

/// The words that may stand before a term's colon, and after `is:`, `has:` and `--sort`.
package enum FieldNames {
    /// Those with a value to compare. They are fields even in a library where no item has them.
    package static let valued: [String] = [
        "series", "album", "publisher", "language", "isbn", "doi", "genre", "rating", "year", "pages", "added",
        "finished", "published", "path",
    ]
    package static let all: [String] =
        ["title", "author", "artist", "tag", "kind", "is", "has", "id", "format", "list"] + valued
    /// Details that Shelf knows of, so that naming one is no slip even where no item has it.
    static let usualDetails: [String] =
        FieldType.known.keys.sorted() + [
            "status", "description", "url", "other_series", "other_languages", "other_isbns", "other_doi",
        ]
    /// Those that take several values, with commas between them.
    package static let takingLists: [String] = ["tag", "kind", "is", "format", "has", "id"]

    package static let states: [String] = ["favourite"] + ReadingStatus.allCases.map(\.rawValue) + ["missing"]
    /// What `has:` takes beside the name of a field.
    package static let parts: [String] = ["file", "cover", "tag", "author", "notes", "lyrics", "audio", "scan"]
    package static let sortable: [String] = ["title", "author", "artist"] + valued.filter { $0 != "path" }

    package static func type(of name: String) -> FieldType? { name == "added" ? .date : FieldType(ofDetail: name) }

    /// The one of `names` that was meant, so that `date-read` and `Date_Read` are both `date_read`.
    package static func name(_ typed: String, among names: [String]) -> String? {
        let key = typable(typed)
        return names.first { $0 == typed } ?? names.first { typable($0) == key }
    }

    /// A detail's name as one word.
    package static func typable(_ name: String) -> String {
        String(name.folded.map { $0 == " " || $0 == "-" || $0 == ":" || $0 == "," ? "_" : $0 })
    }
}
