import TextTools

/// The program that wrote a table.
enum TableDialect: String {
    case plain, calibre, goodreads, librarything, storygraph, bookwyrm, zotero

    /// - Parameter keys: Of the headings.
    init(keys: [String]) {
        func has(_ names: String...) -> Bool { names.contains(where: keys.contains) }
        if has("primaryauthor") && has("bookid", "workid", "secondaryauthor") {
            self = .librarything
        } else if has("bookid") && has("authorlf", "exclusiveshelf", "myrating", "bookshelves") {
            self = .goodreads
        } else if has("authorsort", "titlesort", "libraryname") || (has("uuid") && has("authors")) {
            self = .calibre
        } else if has("isbn/uid") {
            self = .storygraph
        } else if has("authortext") && has("remoteid") {
            self = .bookwyrm
        } else if has("itemtype") && has("abstractnote", "fileattachments", "manualtags", "publicationtitle") {
            self = .zotero
        } else {
            self = .plain
        }
    }

    /// The headings that only this program has, or that mean something else in other tables.
    var columns: [String: TableColumn] {
        switch self {
        case .plain: [:]
        case .calibre:
            [
                "uuid": .origin, "timestamp": .added, "identifiers": .detail("identifiers"), "id": .derived,
                "authorsort": .derived, "titlesort": .derived, "size": .derived,
            ]
        case .goodreads: ["bookid": .origin, "authorlf": .derived, "bookshelveswithpositions": .derived]
        case .librarything:
            [
                "bookid": .origin, "date": .published, "publication": .detail("publication"), "collections": .tags,
                "media": .detail("binding"), "summary": .detail("summary"), "sortcharacter": .derived,
            ]
        case .storygraph:
            [
                "readstatus": .tags, "format": .detail("binding"), "contributors": .detail("contributors"),
                "datesread": .daysRead,
            ]
        case .bookwyrm:
            [
                "remoteid": .origin, "shelf": .tags, "shelfname": .derived, "shelfdate": .added,
                "reviewname": .detail("review_title"),
            ]
        case .zotero:
            [
                "key": .origin, "date": .published, "url": .detail("url"), "fileattachments": .attachments,
                "pages": .detail("page_range"), "publicationtitle": .detail("publication"), "issn": .detail("issn"),
                "volume": .detail("volume"), "issue": .detail("issue"), "editor": .detail("editor"),
                "itemtype": .detail("type"), "place": .detail("place"), "extra": .detail("extra"),
            ]
        }
    }

    /// The people in a cell.
    func authors(in text: String, areAdditional: Bool) -> [String] {
        switch self {
        case .plain: TableCell.list(text, splitting: TableCell.authors)
        case .calibre:
            // Commas belong to a name, and `&&` is an ampersand in it.
            text.singleLine.split(separator: " & ").map { $0.replacing("&&", with: "&").trimmed }
                .filter { !CalibreAuthors.isUnknown($0) }
        case .goodreads: areAdditional ? AuthorNames.splitAtCommas(text) : [text]
        case .storygraph, .bookwyrm: AuthorNames.splitAtCommas(text)
        case .librarything: text.fields(separatedBy: "|").map(AuthorNames.inReadingOrder)
        case .zotero: text.fields(separatedBy: ";")
        }
    }

    /// The tags in a cell under the heading `key`.
    func tags(in text: String, under key: String) -> [String] {
        let areSubjects = key.hasPrefix("subject") && (self == .librarything || text.contains("|"))
        guard areSubjects || self == .zotero else { return TableCell.list(text, splitting: TableCell.tags) }
        // A tag cannot hold the comma of `Vell, Ana > Diaries`, and would be cut in two there.
        return text.fields(separatedBy: areSubjects ? "|" : ";").map { $0.replacing(",", with: " ").singleLine }
    }
}
