import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Everything about one item, for `show`.
struct ItemView {
    private static let abbreviations: [String: String] = [
        "isbn": "ISBN", "isbns": "ISBNs", "issn": "ISSN", "doi": "DOI", "url": "URL", "asin": "ASIN", "id": "ID",
    ]

    /// A longer one has its value on the next line, since a pane may be only 40 columns wide.
    private static let widestLabel: Int = 14

    let details: ItemDetails
    /// The names of those that it is in.
    var lists: [String] = []

    private var item: Item { details.item }

    func show(on console: Console) throws {
        try console.paged {
            try console.say("\(item.star)\(item.title, .bold)")
            if !item.creators.isEmpty { try console.say(StyledText(item.credits)) }
            try console.print()
            let facts = facts.filter { !$0.value.isEmpty }
            let width: Int = facts.map(\.name.displayWidth).filter { $0 <= Self.widestLabel }.max() ?? 0
            for (name, value) in facts {
                let standsAlone: Bool = name.displayWidth > width
                if standsAlone { try console.say(StyledText(name, .dim)) }
                for (number, line) in value.lines.enumerated() {
                    let isLabelled: Bool = number == 0 && !standsAlone
                    let label: String = (isLabelled ? name : "").padded(to: width)
                    try console.say("\(label, .dim)  \(String(line))", hanging: isLabelled ? width + 2 : 0)
                }
            }
            guard let body = (item.song?.lyrics.text ?? item.video?.description)?.nonEmpty else { return }
            try console.print()
            try console.say(StyledText(body), hanging: item.kind == .song ? 2 : 0)
        }
    }

    private var facts: [(name: String, value: String)] {
        var facts: [(name: String, value: String)] = [
            (item.kind.rawValue.capitalizingFirst, item.id == 0 ? "not saved" : String(item.id)),
            ("Tags", item.tags.joined(separator: ", ")), ("Status", item.id == 0 ? "" : item.status?.rawValue ?? ""),
            ("Lists", lists.joined(separator: ", ")),
        ]
        if let file = item.book?.file {
            facts.append(("Pages", file.pageCount?.grouped ?? Self.lock(of: file) ?? ""))
            facts.append(("Reading", details.savedPage.map { progress(at: $0, of: file.pageCount) } ?? ""))
            facts.append(("Bookmarks", details.bookmarks.map(line(for:)).joined(separator: "\n")))
            facts.append((item.files.count == 1 ? "File" : "Files", fileLines.joined(separator: "\n")))
        }
        if let audio = item.song?.audio {
            facts.append(("Length", audio.duration?.asClock ?? ""))
            facts.append(("File", fileLines.joined(separator: "\n")))
        }
        facts.append(("Highlights", highlightsLine))
        let otherKeys: String = details.citationKeys.dropFirst().joined(separator: ", ")
        facts.append(
            ("Citation key", (details.citationKeys.first ?? "") + (otherKeys.isEmpty ? "" : " (also \(otherKeys))")))
        if let count = item.song?.lyrics.timedLines.nonEmpty?.count { facts.append(("Timing", count.counted("line"))) }
        if item.song?.lyrics.text.isEmpty == true { facts.append(("Lyrics", lackOfLyrics)) }
        facts.append(("Address", Address.withoutPassword(item.url ?? "")))
        facts.append(("Mirrors", item.station?.mirrors.map(Address.withoutPassword).joined(separator: "\n") ?? ""))
        facts.append(("Published", item.video?.published?.day ?? ""))
        let added: (name: String, value: String) = ("Added", item.added?.day ?? "")
        let own: [(name: String, value: String)] = (facts + [added]).filter { !$0.value.isEmpty }
        for (key, text) in item.details.sorted(by: { $0.key < $1.key }) {
            if key == "date_read" && text == item.details["finished"] { continue }
            if ["track_total", "disc_total"].contains(key) && item.details[String(key.prefix { $0 != "_" })] != nil {
                continue
            }
            let total: String? = ["track", "disc"].contains(key) ? item.details[key + "_total"] : nil
            let text: String = text + (total.map { " of " + $0 } ?? "")
            let name: String = Self.label(ofDetail: key)
            let value: String = text.split(separator: "\n", omittingEmptySubsequences: false).map {
                Address.withoutPassword(String($0))
            }.joined(separator: "\n")
            // A list may give a book other pages than its file has.
            let rival: String? = own.first { $0.name == name }?.value
            if rival?.replacing(",", with: "") == value.replacing(",", with: "") { continue }
            facts.append((rival == nil ? name : "\(name) (listed)", value))
        }
        return facts + [added]
    }

    private var lackOfLyrics: String {
        guard let answer = details.lyricsAnswer else { return "none; `lyrics \(item.id)` looks them up" }
        return switch answer.kind {
        case .instrumental: "none; an instrumental, says LRCLIB"
        case .unknown: "none; not found at LRCLIB on \(answer.time.day)"
        case .doubtful: "no sure match: \(answer.reason ?? "")\n`lyrics \(item.id) --versions` lists what was found"
        }
    }

    /// Bookmarks that have no page are counted here.
    private var highlightsLine: String {
        let unplaced: Int = details.noteCount - details.highlightCount - details.bookmarks.count
        guard details.highlightCount + unplaced > 0 else { return "" }
        let more: String = unplaced > 0 ? ", and \(unplaced.counted("bookmark")) from a device" : ""
        return "\(details.highlightCount.grouped)\(more) (`notes \(item.id)`)"
    }

    /// One file is just its path. Several stand in a table, the main one first.
    private var fileLines: [String] {
        let paths = item.files.map {
            $0.path.abbreviated + (details.missingFormats.contains($0.format) ? " (missing)" : "")
        }
        guard paths.count > 1 else { return paths }
        let formats = item.files.map { $0.format.description + ($0 == item.mainFile ? " (main)" : "") }
        let sizes = item.files.map { file in
            file.pageCount.map { $0 == 1 ? "1 p." : "\($0.grouped) pp." }
                ?? (file.hash == nil ? "" : file.format == .pdf ? "locked" : "DRM")
        }
        let (formatWidth, sizeWidth) = (formats.map(\.displayWidth).max() ?? 0, sizes.map(\.count).max() ?? 0)
        return paths.indices.map {
            "\(formats[$0].padded(to: formatWidth))  \(sizes[$0].padded(to: sizeWidth))  \(paths[$0])"
        }
    }

    private static func lock(of file: ItemFile) -> String? {
        guard file.hash != nil, file.pageCount == nil else { return nil }
        return file.format == .pdf ? "locked with a password" : "encrypted with DRM"
    }

    private func line(for bookmark: Annotation) -> String {
        let format = bookmark.place.locator.format
        return
            "p. \(bookmark.place.page)\(format == item.mainFormat ? "" : " (\(format))")  \(bookmark.note.singleLine)"
            .trimmed
    }

    static func label(ofDetail key: String) -> String {
        key.split(separator: "_", omittingEmptySubsequences: false)
            .map { abbreviations[$0.lowercased()] ?? String($0) }.joined(separator: " ").capitalizingFirst
    }

    private func progress(at page: Int, of count: Int?) -> String {
        guard let count, let percentage = item.percentage(at: page) else { return "page \(page)" }
        return "page \(page) of \(count) (\(percentage)%)"
    }
}
