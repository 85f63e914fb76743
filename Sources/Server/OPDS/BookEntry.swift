import Model
import ShelfApp
import Support
import TextTools

extension Feed {
    /// In Unicode scalars.
    private static let longestDescription: Int = 2000

    mutating func add(_ book: Item, hasCover: Bool) {
        let id: String = String(book.id)
        xml += "<entry><id>urn:shelf:book:\(id)</id><title>\(book.title)</title>"
        xml += "<updated>\(book.added?.iso8601 ?? now)</updated>"
        // KOReader and Librera show only the last of several.
        if !book.creators.isEmpty { xml += "<author><name>\(book.creators.joined(separator: " & "))</name></author>" }
        for tag in book.tags { xml += #"<category term="\#(tag)" label="\#(tag)"/>"# }
        addDetails(book.details)
        xml += #"<content type="text">\#(Self.description(of: book))</content>"#
        if hasCover {
            link("http://opds-spec.org/image", to: "/books/\(id)/cover.jpg", type: "image/jpeg")
            link("http://opds-spec.org/image/thumbnail", to: "/books/\(id)/thumbnail.jpg", type: "image/jpeg")
        }
        // KOReader takes the extension from the address, and its sync needs one that outlasts a change of title.
        for file in book.files.map(Handout.init) {
            let address: String = "/books/\(id)/files/\(id).\(file.ending.percentEncoded)"
            link("http://opds-spec.org/acquisition", to: address, type: file.mediaType)
        }
        if book.mainFile == nil {
            // Without an acquisition link apps would not take it for a book. This kind is not downloaded.
            xml +=
                ##"<link rel="http://opds-spec.org/acquisition/borrow" type="text/html" href="\##(site)/#/books/\##(id)"/>"##
        }
        xml += "</entry>\n"
    }

    private mutating func addDetails(_ details: [String: String]) {
        if let language = details["language"] {
            xml += "<dc:language>\(Language(language)?.code ?? language)</dc:language>"
        }
        if let date = details["published"] ?? details["year"] { xml += "<dc:issued>\(date)</dc:issued>" }
        if let publisher = details["publisher"] { xml += "<dc:publisher>\(publisher)</dc:publisher>" }
        if let doi = details["doi"] { xml += "<dc:identifier>urn:doi:\(doi)</dc:identifier>" }
        if let isbn = details["isbn"] { xml += "<dc:identifier>urn:isbn:\(isbn)</dc:identifier>" }
    }

    /// It begins with what OPDS has no element for, and is never empty.
    private static func description(of book: Item) -> String {
        var lines: [String] = []
        if book.mainFile == nil { lines.append("Shelf has no file of this book.") }
        if let series = book.details["series"] {
            lines.append(book.details["series_index"].map { "Book \($0) of \(series)." } ?? "Part of \(series).")
        }
        if let percent = book.book?.percentRead, book.status == .reading {
            lines.append("You have read \(percent)%.")
        }
        if let text = book.details["description"] ?? book.details["comments"] {
            let start: String = String(text.unicodeScalars.prefix(longestDescription))
            lines.append(start.utf8.count < text.utf8.count ? start + "…" : start)
        }
        return lines.nonEmpty?.joined(separator: "\n") ?? book.files.map(\.format.description).listed() + "."
    }
}
