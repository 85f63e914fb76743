import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Each group with its reason, what tells its members apart, and the line that merges them.
struct DuplicatesView {
    private static let mostFacts: Int = 4
    private static let longestFact: Int = 60
    /// The details that tell most, with the words that stand before their values.
    private static let details: [(name: String, label: String)] = [
        ("year", ""), ("edition", "edition "), ("publisher", ""), ("album", ""), ("isbn", "ISBN "), ("doi", "DOI "),
        ("series", ""), ("language", ""), ("status", ""), ("rating", "rated "), ("bitrate", "bitrate "),
    ]

    let groups: [DuplicateGroup]
    let isOfQuery: Bool

    func show(on console: Console) throws {
        guard !groups.isEmpty else {
            return console.notice(StyledText(isOfQuery ? "Nothing that matches has a duplicate." : "No duplicates."))
        }
        let idWidth: Int = String(groups.lazy.flatMap(\.items).map(\.id).max() ?? 0).count + 2
        let indent: String = String.spaces(idWidth + 2)
        try console.paged {
            for group in groups {
                try console.say(StyledText(Self.heading(of: group), .heading))
                for (item, facts) in zip(group.items, Self.differences(among: group.items)) {
                    let padding: String = String.spaces(max(0, idWidth - item.markedID.width))
                    let line: StyledText = "\(padding)\(item.markedID)  \(item.headline)"
                    try console.print(line.truncated(to: console.width ?? .max))
                    guard !facts.isEmpty else { continue }
                    try console.print(StyledText(indent + facts, .dim).truncated(to: console.width ?? .max))
                }
                // Never cut or wrapped, so that it can be copied.
                let ids: String = group.items.map { String($0.id) }.joined(separator: " ")
                try console.print("\(indent)\("merge " + ids, .cyan)")
                try console.print()
            }
            try console.say(
                StyledText("\(groups.count.counted("group")). `merge` keeps the first id, and `undo` parts them.", .dim)
            )
        }
    }

    private static func heading(of group: DuplicateGroup) -> String {
        let names: [String] = group.reasons.map { reason in
            switch reason {
            case .isbn: "ISBN"
            case .doi: "DOI"
            case .title: group.items.first?.kind == .song ? "title, artist and album" : "title and author"
            case .lyrics: "lyrics, or nearly"
            case .address: "address"
            }
        }
        return "Same " + names.joined(separator: ", or ")
    }

    /// For each item, the first few facts on which the group does not agree.
    private static func differences(among items: [Item]) -> [String] {
        // Working a day out is slow, and most groups came in together.
        let withDay: Bool = items.contains { $0.added != items.first?.added }
        let facts: [[String?]] = items.map { Self.facts(of: $0, withDay: withDay) }
        let first: [String?] = facts.first ?? []
        let telling: [Int] = first.indices.filter { index in facts.contains { $0[index] != first[index] } }
        return facts.map { own in
            telling.compactMap { own[$0] }.prefix(mostFacts).map { $0.singleLine.truncated(to: longestFact) }
                .joined(separator: " · ")
        }
    }

    /// As many for every item, the most telling first.
    private static func facts(of item: Item, withDay: Bool) -> [String?] {
        let formats: String? = item.files.map(\.format.description).joined(separator: ", ").nonEmpty
        let lyrics: Lyrics? = item.song?.lyrics
        let own: [String?] = [
            formats ?? "no file", item.mainFile?.pageCount.map { $0 == 1 ? "1 p." : "\($0.grouped) pp." },
            item.book?.percentRead.map { "\($0)% read" },
            item.kind == .book ? nil : item.url.map(Address.withoutPassword),
            item.station?.mirrors.nonEmpty?.count.counted("mirror"),
            lyrics.map { $0.text.lines.count(where: { !$0.isEmpty }).counted("line") },
            lyrics?.timedLines.isEmpty == false ? "timed" : nil,
        ]
        let listed: [String?] = details.map { detail in item.details[detail.name].map { detail.label + $0 } }
        return own + listed + [
            item.mainFile?.path.abbreviated, item.tags.joined(separator: ", ").nonEmpty,
            withDay ? item.added.map { "added \($0.day)" } : nil,
        ]
    }
}
