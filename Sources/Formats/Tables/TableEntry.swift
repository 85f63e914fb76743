import Model
import Support
import TextTools

/// One row of a table, as an item.
struct TableEntry {
    struct Fault: Error {
        let message: String
    }

    let row: TableRow
    var draft: Draft
    /// What became of values that could not be used, though the rest could.
    var lost: [String] = []
    /// What its lyrics say besides their words and times, if they may be LRC.
    private(set) var lrc: LRC.Contents?

    /// - Parameter chosen: The user's choice, which wins over the table's.
    init(_ record: CSVScanner.Record, header: TableHeader, kind chosen: Kind?, links: LinkResolver) throws(Fault) {
        if let fault = record.fault { throw Fault(message: fault) }
        if record.cells.count > header.keys.count {
            throw Fault(
                message: "This row has \(record.cells.count) cells, but the header has \(header.keys.count). "
                    + "Name every column, and put quotation marks around a cell that holds the separator.")
        }
        row = TableRow(record, under: header)
        draft = Draft(Item(title: "", content: .book(Book())), line: record.line)
        draft.item.title = row[.title]
        let kind = if let chosen { chosen } else { try kind() }
        draft.item.content = try content(of: kind, links: links)
        if draft.item.title.isEmpty { throw Fault(message: "This \(draft.item.kind) has no title. Give it one.") }
        draft.item.tags = row.all(.tags).flatMap { header.dialect.tags(in: $0.text, under: $0.key) }
        if let flag = TableCell.flag(row[.favourite]) {
            draft.item.isFavourite = flag
        } else {
            lost.append("left out the favourite mark \(row[.favourite].quoted), which is neither yes nor no")
        }
        readPicture(links: links)
        readDetails()
        for (key, value) in [("album", lrc?.album), ("credits", lrc?.creditsDetail)]
        where draft.item.details[key] == nil {
            draft.item.details[key] = value
        }
        applyDialect(links: links)
        readStatus()
    }

    private func kind() throws(Fault) -> Kind {
        let header = row.header
        let name = row[.kind].lowercased()
        if let kind = Kind.allCases.first(where: { name == $0.rawValue || name == $0.plural }) { return kind }
        if name == "radio" { return .station }
        guard name.isEmpty else {
            throw Fault(
                message: "\(name.quoted) is not a kind. Write book, song, station or video. "
                    + "For a table of only books, only songs or only stations, --kind will do.")
        }
        // In a table of several kinds, the columns say nothing about this row.
        if header.has(.kind) && header.has(.url) && header.has(.lyrics) {
            throw Fault(message: "This row has no kind. Write book, song, station or video.")
        }
        if let kind = header.kind { return kind }
        return Address.namesBook(row[.url]) ? .book : .station
    }

    private mutating func content(of kind: Kind, links: LinkResolver) throws(Fault) -> Item.Content {
        switch kind {
        case .book:
            return .book(try book(links: links))
        case .song:
            return .song(
                Song(artist: row[.artist].nonEmpty ?? row[.authors], lyrics: try lyrics(), audio: audio(links: links)))
        case .station:
            guard let url = row.optional(.url) else {
                throw Fault(message: "This station has no address. Give it one.")
            }
            guard Address.isStream(url) else { throw Fault(message: StationEntry.refusal(of: url)) }
            if draft.item.title.isEmpty {
                draft.item.title = Address(url)?.host ?? ""
                draft.isGuessed = true
            }
            return .station(Station(url: url, mirrors: TableCell.list(row[.mirrors], splitting: TableCell.lines)))
        case .video:
            let published = row.optional(.published).flatMap { text in
                Timestamp(parsing: text) ?? date(text, otherwise: "left out")?.moment
            }
            let channel = row[.channel].nonEmpty ?? row[.artist].nonEmpty ?? row[.authors]
            return .video(
                Video(
                    url: row[.url], channel: channel, description: row.passage(.description) ?? "", published: published
                )
            )
        }
    }

    private mutating func book(links: LinkResolver) throws(Fault) -> Book {
        var book = Book()
        let dialect = row.header.dialect
        let names = row.all(.authors).nonEmpty ?? row.all(.artist)
        book.authors =
            names.flatMap { dialect.authors(in: $0.text, areAdditional: false) }
            + row.all(.moreAuthors).flatMap { dialect.authors(in: $0.text, areAdditional: true) }
        for column in [TableColumn.url, .file] {
            guard let link = row.optional(column) else { continue }
            switch column == .file ? links.resolve(path: link) : links.resolve(link) {
            case .web(let address): book.url = book.url ?? address
            case .file(let path): book.file = ItemFile(path: path)
            case nil where book.url != nil: lost.append("left out the file \(link.quoted), which cannot be reached")
            case nil:
                throw Fault(message: LinkResolver.refusal(ofBookAt: link))
            }
        }
        return book
    }

    /// Only from a table that names its kinds, as Shelf's own does.
    private func audio(links: LinkResolver) -> ItemFile? {
        guard row.header.has(.kind), let link = row.optional(.file), case .file(let path)? = links.resolve(path: link),
            FileFormat.trackNames.contains(path.fileExtension)
        else { return nil }
        return ItemFile(path: path)
    }

    private mutating func lyrics() throws(Fault) -> Lyrics {
        let text = row.passage(.lyrics) ?? ""
        let plain = row.passage(.plainLyrics)
        let tooLarge = "These lyrics are larger than \(SizeLimit.lyrics), the limit. Shorten them."
        guard text.utf8.count <= SizeLimit.lyrics.bytes else { throw Fault(message: tooLarge) }
        guard LRC.mayHaveMarks(text) else { return Lyrics(text: plain ?? text) }
        let song = LRC.parse(text)
        if song.isPastLimit { throw Fault(message: tooLarge) }
        lrc = song
        // A copy has no spare capacity, which adds up over many songs.
        return Lyrics(text: plain ?? song.lyrics.text, timedLines: song.lyrics.timedLines.map { $0 })
    }

    private mutating func readPicture(links: LinkResolver) {
        for link in [TableColumn.cover, .coverFile].compactMap(row.optional) {
            switch links.resolve(path: link) {
            case .web(let address): draft.item.picture.url = address
            case .file(let path): draft.item.picture.path = path
            case nil: lost.append("left out the cover \(link.quoted), which is no usable address")
            }
        }
    }
}
