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

    let details: ItemDetails

    private var item: Item { details.item }

    func show(on console: Console) throws {
        try console.paged {
            try console.say("\(item.star)\(item.title, .bold)")
            if !item.creators.isEmpty { try console.say(StyledText(item.credits)) }
            try console.print()
            let facts = facts.filter { !$0.value.isEmpty }
            let width = min(facts.map(\.name.displayWidth).max() ?? 0, 14)
            for (name, value) in facts {
                for (number, line) in value.lines.enumerated() {
                    let label = (number == 0 ? name : "").padded(to: width)
                    try console.say("\(label, .dim)  \(String(line))", hanging: number == 0 ? width + 2 : 0)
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
            ("Tags", item.tags.joined(separator: ", ")),
        ]
        if let file = item.book?.file {
            let isLocked = file.hash != nil && file.pageCount == nil
            facts.append(("Pages", file.pageCount?.grouped ?? (isLocked ? "locked with a password" : "")))
            facts.append(("Reading", details.savedPage.map { progress(at: $0, of: file.pageCount) } ?? ""))
            facts.append(
                (
                    "Bookmarks",
                    details.bookmarks.map { "p. \($0.place.page)  \($0.note)".trimmed }.joined(separator: "\n")
                ))
            facts.append(("File", file.path.abbreviated + (details.isFileMissing ? " (missing)" : "")))
        }
        if let count = item.song?.lyrics.timedLines.nonEmpty?.count { facts.append(("Timing", count.counted("line"))) }
        facts.append(("Address", Address.withoutPassword(item.url ?? "")))
        facts.append(("Mirrors", item.station?.mirrors.map(Address.withoutPassword).joined(separator: "\n") ?? ""))
        facts.append(("Published", item.video?.published?.day ?? ""))
        let added: (name: String, value: String) = ("Added", item.added?.day ?? "")
        let own: [(name: String, value: String)] = (facts + [added]).filter { !$0.value.isEmpty }
        for (key, text) in item.details.sorted(by: { $0.key < $1.key }) {
            let name: String = Self.label(ofDetail: key)
            let value: String = Address.withoutPassword(text)
            // A list may give a book other pages than its file has.
            let rival: String? = own.first { $0.name == name }?.value
            if rival?.replacing(",", with: "") == value.replacing(",", with: "") { continue }
            facts.append((rival == nil ? name : "\(name) (listed)", value))
        }
        return facts + [added]
    }

    private static func label(ofDetail key: String) -> String {
        key.split(separator: "_", omittingEmptySubsequences: false)
            .map { abbreviations[$0.lowercased()] ?? String($0) }.joined(separator: " ").capitalizingFirst
    }

    private func progress(at page: Int, of count: Int?) -> String {
        guard let count, count > 0 else { return "page \(page)" }
        return "page \(page) of \(count) (\(min(page, count) * 100 / count)%)"
    }
}

extension Path {
    /// With `~` for the home folder.
    var abbreviated: String {
        Path.home == Path("/") ? description : relative(to: .home).map { "~/\($0)" } ?? description
    }
}
