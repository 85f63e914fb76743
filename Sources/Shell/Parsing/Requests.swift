import Model
import ShelfApp
import Support
import TextTools

extension Flag {
    static let limit: Flag = Flag("--limit", "N", .text, "How many rows to show.")
    static let pages: Flag = Flag("--pages", "PAGES", .text, "The pages: 12, 12-15 or 12-.")
    static let password: Flag = Flag("--password", "P", .text, "For a locked PDF. It is never stored.", isSecret: true)
    static let fileToRead: Flag = Flag(
        "--format", "FORMAT", .text, "The book's file in this format, such as epub, and not its main one.")
}

/// The values that several commands hand to their use cases.
extension Arguments {
    /// For the commands whose names do not complete "Could not … “Tides”".
    private static let verbs: [String: String] = [
        "marks": "list the bookmarks of", "toc": "list the contents of", "lyrics": "find lyrics for", "fav": "favour",
        "unfav": "take the favourite mark off", "dj add": "queue", "queue add": "queue", "ocr": "recognise",
        "notes": "list the notes of", "highlight": "highlight in", "lookup": "look up",
    ]

    var selection: Selection { selection(operands, to: Self.verbs[command.name] ?? command.name) }

    /// For a command whose ITEMS are only some of its operands.
    func selection(_ operands: [Query.Argument], to verb: String) -> Selection {
        chosenIDs.map { Selection(ids: $0, to: verb) } ?? Selection(operands, to: verb, takesAll: has(.all))
    }

    func limit() throws(Failure) -> Int? { try number(.limit, in: PagedSearch.limits) }

    func search(_ subject: PagedSearch.Subject) throws(Failure) -> PagedSearch {
        PagedSearch(subject, for: operands, limit: try limit())
    }

    /// An extension that stands for a format, such as `kepub`, names it too.
    var formatToRead: FileFormat? { value(.fileToRead).map(FileFormat.init(typed:)) }

    func pageRange() throws(Failure) -> PageRange? {
        let text = value(.pages)
        let range = text.flatMap { PageRange($0) }
        if let text, range == nil { throw misuse("--pages cannot be \(text.quoted)", "Write 12, 12-15 or 12-.") }
        return range
    }

    func pageRequest() throws(Failure) -> PageRequest {
        var request = PageRequest(selection, pages: try pageRange())
        request.format = formatToRead
        return request
    }
}
