import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Everything about one item, for `show`.
struct ItemView {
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
        for (name, value) in item.details.sorted(by: { $0.key < $1.key }) {
            facts.append(
                (
                    name == "isbn" ? "ISBN" : name.replacing("_", with: " ").capitalizingFirst,
                    Address.withoutPassword(value)
                ))
        }
        return facts + [("Added", item.added?.day ?? "")]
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
