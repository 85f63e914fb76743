import Model
import Support
import TextTools

/// One row of a table, as an item.
struct TableEntry {
    struct Fault: Error {
        let message: String
    }

    let row: CSVScanner.Record
    let header: TableHeader
    var draft: Draft
    /// Values that could not be used, though the rest could.
    private(set) var lost: [String] = []

    /// - Parameter chosen: The user's choice, which wins over the table's.
    init(_ row: CSVScanner.Record, header: TableHeader, kind chosen: Kind?, links: LinkResolver) throws(Fault) {
        if let fault = row.fault { throw Fault(message: fault) }
        if row.cells.count > header.keys.count {
            throw Fault(
                message: "This row has \(row.cells.count) cells, but the header has \(header.keys.count). "
                    + "Name every column, and put quotation marks around a cell that holds the separator.")
        }
        self.row = row
        self.header = header
        draft = Draft(Item(title: "", content: .book(Book())), line: row.line)
        draft.item.title = self[.title]
        let kind = if let chosen { chosen } else { try kind() }
        draft.item.content = try content(of: kind, links: links)
        if draft.item.title.isEmpty { throw Fault(message: "This \(draft.item.kind) has no title. Give it one.") }
        draft.item.tags = values(.tags).flatMap { TableCell.list($0, splitting: TableCell.tags) }
        if let flag = TableCell.flag(self[.favourite]) {
            draft.item.isFavourite = flag
        } else {
            lost.append("the favourite mark \(self[.favourite].quoted), which is neither yes nor no")
        }
        readPicture(links: links)
        readDetails()
        switch header.dialect {
        case .plain: break
        case .calibre: applyCalibre()
        case .goodreads: applyGoodreads()
        }
    }

    /// The sums under a table, which would otherwise pass for a book.
    var isTotal: Bool {
        let item = draft.item
        return item.creators.isEmpty && item.book == Book() && self[.kind].isEmpty && draft.origin == nil
            && ["total", "totals", "grandtotal", "subtotal"].contains(TableColumn.key(of: item.title))
    }

    /// The first value under any of the column's names.
    subscript(column: TableColumn) -> String { values(column).first ?? "" }

    subscript(key key: String) -> String { header.keys.firstIndex(of: key).map { row[$0] } ?? "" }

    private func values(_ column: TableColumn) -> [String] {
        header.positions[column]?.compactMap { TableCell.unguarded(row[$0]).nonEmpty } ?? []
    }

    /// Nil for `N/A` and the like too.
    private func optional(_ column: TableColumn) -> String? { values(column).first { !TableCell.isBlank($0) } }

    /// With its indentation.
    private func passage(_ column: TableColumn) -> String? {
        for position in header.positions[column] ?? [] {
            if let text = row.cells[safe: position]?.text.nonEmpty { return TableCell.unguarded(text) }
        }
        return nil
    }

    private func kind() throws(Fault) -> Kind {
        let name = self[.kind].lowercased()
        if let kind = Kind.allCases.first(where: { name == $0.rawValue || name == $0.plural }) { return kind }
        if name == "radio" { return .station }
        guard name.isEmpty else {
            throw Fault(message: "\(name.quoted) is not a kind. Write book, song, station or video, or use --kind.")
        }
        // In a table of several kinds, the columns say nothing about this row.
        if header.has(.kind) && header.has(.url) && header.has(.lyrics) {
            throw Fault(message: "This row has no kind. Write book, song, station or video.")
        }
        if let kind = header.kind { return kind }
        return Bytes(Address(reference: self[.url]).path.utf8.suffix(4)).begins(with: ".pdf") ? .book : .station
    }

    private mutating func content(of kind: Kind, links: LinkResolver) throws(Fault) -> Item.Content {
        switch kind {
        case .book:
            return .book(try book(links: links))
        case .song:
            return .song(Song(artist: self[.artist].nonEmpty ?? self[.authors], lyrics: try lyrics()))
        case .station:
            guard let url = optional(.url) else { throw Fault(message: "This station has no address. Give it one.") }
            guard Address.isStream(url) else { throw Fault(message: StationEntry.refusal(of: url)) }
            if draft.item.title.isEmpty {
                draft.item.title = Address(url)?.host ?? ""
                draft.isGuessed = true
            }
            return .station(Station(url: url, mirrors: TableCell.list(self[.mirrors], splitting: TableCell.lines)))
        case .video:
            let date = optional(.published)
            let published = date.flatMap(Timestamp.init(parsing:))
            if let date, published == nil { lost.append("the date \(date.quoted), which is not like 2024-03-09") }
            let channel = self[.channel].nonEmpty ?? self[.artist].nonEmpty ?? self[.authors]
            return .video(
                Video(url: self[.url], channel: channel, description: passage(.description) ?? "", published: published)
            )
        }
    }

    private func book(links: LinkResolver) throws(Fault) -> Book {
        var book = Book()
        let names = (values(.authors).nonEmpty ?? values(.artist)) + values(.moreAuthors)
        book.authors = names.flatMap { TableCell.list($0, splitting: TableCell.authors) }
        for column in [TableColumn.url, .file] {
            guard let link = optional(column) else { continue }
            switch column == .file ? links.resolve(path: link) : links.resolve(link) {
            case .web(let address): book.url = book.url ?? address
            case .file(let path): book.file = ItemFile(path: path)
            case nil where book.url != nil: break
            case nil:
                throw Fault(message: "The PDF cannot be fetched from \(link.quoted). Give an http or https address.")
            }
        }
        return book
    }

    private func lyrics() throws(Fault) -> Lyrics {
        let text = passage(.lyrics) ?? ""
        let plain = passage(.plainLyrics)
        let tooLarge = "These lyrics are larger than \(SizeLimit.lyrics), the limit. Shorten them."
        guard text.utf8.count <= SizeLimit.lyrics.bytes else { throw Fault(message: tooLarge) }
        // Most lyrics have no stamps or tags to look for.
        guard text.utf8.contains(where: { $0.equals("[") || $0.equals("<") }) else {
            return Lyrics(text: plain ?? text)
        }
        let song = LRC.parse(text)
        if song.isPastLimit { throw Fault(message: tooLarge) }
        // A copy has no spare capacity, which adds up over many songs.
        return Lyrics(text: plain ?? song.lyrics.text, timedLines: song.lyrics.timedLines.map { $0 })
    }

    private mutating func readPicture(links: LinkResolver) {
        for link in [TableColumn.cover, .coverFile].compactMap(optional) {
            switch links.resolve(path: link) {
            case .web(let address): draft.item.picture.url = address
            case .file(let path): draft.item.picture.path = path
            case nil: lost.append("the cover \(link.quoted), which is no usable address")
            }
        }
    }

    private mutating func readDetails() {
        var details: [String: String] = [:]
        if let text = optional(.details) {
            let json = try? JSON(parsing: text)
            details = json?.members == nil ? ["details": text] : json?.stringMap ?? [:]
        }
        for column in header.positions.keys {
            guard case .detail(let key) = column, let text = optional(column) else { continue }
            details[key] =
                values(column).lazy.filter { !TableCell.isBlank($0) }
                .compactMap { TableCell.detail($0, key: key) }.first
            if details[key] == nil { lost.append("the ISBN \(text.quoted), which a spreadsheet has rounded") }
        }
        if draft.item.kind != .video {
            details["description"] = optional(.description) ?? details["description"]
            details["year"] = details["year"] ?? optional(.published).flatMap(Timestamp.year(in:)).map(String.init)
        }
        if draft.item.kind == .song { details["url"] = optional(.url) ?? details["url"] }
        draft.item.details = details
    }
}
