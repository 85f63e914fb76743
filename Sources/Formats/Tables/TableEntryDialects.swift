import Markup
import Model
import Support
import TextTools

/// What other programs mean by their values.
extension TableEntry {
    mutating func applyDialect(links: LinkResolver) {
        let dialect = row.header.dialect
        guard dialect != .plain else { return }
        draft.origin = row[.origin].nonEmpty.map { Origin(source: dialect.rawValue, key: $0) }
        draft.item.tags = draft.item.tags.uniqued()
        if draft.item.details["rating"] == "0" { draft.item.details["rating"] = nil }
        switch dialect {
        case .plain, .bookwyrm: break
        case .calibre: applyCalibre()
        case .goodreads: moveSeriesOutOfTitle()
        case .librarything: applyLibraryThing()
        case .storygraph: applyStoryGraph()
        case .zotero: applyZotero(links: links)
        }
    }

    private mutating func applyCalibre() {
        var details = draft.item.details
        let identifiers = details["identifiers"]?.fields(separatedBy: ",") ?? []
        let isbn = identifiers.first { $0.hasPrefix("isbn:") }
        details["isbn"] = details["isbn"] ?? isbn.flatMap { ISBN.all(in: String($0.dropFirst(5)))?.first }
        details["identifiers"] = identifiers.filter { $0 != isbn }.joined(separator: ", ").nonEmpty
        // Every book has an index, even outside a series.
        if details["series"] == nil { details["series_index"] = nil }
        draft.item.details = details
        keepFirstLanguage()
    }

    private mutating func applyLibraryThing() {
        // Every book is in this collection, and has a summary made of its title and author unless one was written.
        draft.item.tags.removeAll { $0 == "Your library" }
        var details = draft.item.details
        if details["summary"]?.hasPrefix(draft.item.title) == true { details["summary"] = nil }
        // `Gull Press (2006), Edition: 2, Paperback`
        if let publication = details["publication"], let year = publication.firstRange(of: " (") {
            details["publisher"] = details["publisher"] ?? publication[..<year.lowerBound].trimmed.nonEmpty
        }
        draft.item.details = details
        keepFirstLanguage()
    }

    /// A book without an ISBN has some other id in that column.
    private mutating func applyStoryGraph() {
        guard let id = draft.item.details["isbn"], !id.utf8.allSatisfy({ $0.isDigit || $0.equals("X") }) else { return }
        draft.item.details["isbn"] = nil
        draft.item.details["uid"] = id
    }

    private mutating func applyZotero(links: LinkResolver) {
        // Italics and subscripts are typed into its titles as tags.
        draft.item.title = draft.item.title.paragraphsOfHTML ?? draft.item.title
        if draft.item.creators.isEmpty, let editors = draft.item.details["editor"] {
            draft.item.creators = editors.fields(separatedBy: ";")
        }
        // The address is mostly that of a page about the work, which `fetch` could not use.
        if let url = draft.item.details["url"], Address.isWeb(url), Address.namesBook(url) {
            draft.item.book?.url = url
            draft.item.details["url"] = nil
        }
        for name in row[.attachments].split(separator: "; ").map(\.trimmed) where !name.isEmpty {
            // An HTML attachment is a snapshot of a page about the work.
            if let format = FileFormat.named(by: Path(name)), !format.isDocument,
                draft.item.file(ofFormat: format) == nil, case .file(let path) = links.resolve(path: name)
            {
                draft.item.put(ItemFile(path: path))
                draft.item.chooseMainFile()
            } else {
                lost.append(
                    "left out the attachment \(Path(name).name.quoted), since a book keeps one file of each book format"
                )
            }
        }
    }

    private mutating func keepFirstLanguage() {
        let languages = draft.item.details["language"]?.fields(separatedBy: ",") ?? []
        draft.item.details["language"] = languages.first
        draft.item.details["other_languages"] = languages.dropFirst().joined(separator: ", ").nonEmpty
    }

    /// `Tide Tables (Harbour, #2; Gulls, #1)` is the book that other sources call `Tide Tables`.
    private mutating func moveSeriesOutOfTitle() {
        var title = draft.item.title.singleLine
        var series: [(name: String, index: String)] = []
        while title.utf8.count <= Item.nameLimit, let opening = Self.openingOfLastBracket(in: title),
            let found = Self.series(in: title[opening...].dropFirst().dropLast()).nonEmpty,
            let bare = title[..<opening].trimmed.nonEmpty
        {
            series = found + series
            title = bare
        }
        guard let first = series.first else { return }
        draft.item.title = title
        draft.item.details["series"] = first.name
        draft.item.details["series_index"] = first.index
        draft.item.details["other_series"] =
            series.dropFirst().map { "\($0.name), #\($0.index)" }.joined(separator: "; ").nonEmpty
    }

    private static func openingOfLastBracket(in title: String) -> String.Index? {
        guard title.last == ")" else { return nil }
        var depth: Int = 0
        return title.indices.reversed().first { index in
            if title[index] == ")" { depth += 1 }
            if title[index] == "(" { depth -= 1 }
            return depth == 0
        }
    }

    /// Empty unless the whole text is names with their numbers.
    private static func series(in text: Substring) -> [(name: String, index: String)] {
        var series: [(name: String, index: String)] = []
        var rest = text
        while !rest.isEmpty {
            guard
                let mark = rest.indices.first(where: {
                    rest[$0] == "#" && rest[$0...].dropFirst().first?.isNumber == true
                })
            else { return [] }
            let name = rest[..<mark].trimmed
            let after = rest[mark...].dropFirst()
            // A comma ends the number only if another series follows: `#1, 2` is an omnibus.
            let index =
                after.prefix { $0 != ";" }.contains("#")
                ? after.prefix { $0 != "," && $0 != " " } : after.prefix { $0 != ";" }
            guard let bare = (name.last == "," ? String(name.dropLast()) : name).nonEmpty else { return [] }
            series.append((bare, index.trimmed))
            rest = after[index.endIndex...].drop { ";, ".contains($0) }
        }
        return series
    }
}
