import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Sections of items, for `books`, `songs`, `stations`, `videos` and `favs`.
struct ListingView {
    /// Below this width, progress is written short and titles give way to it.
    private static let narrow: Int = 46

    let listed: ListedItems

    var reply: Reply { Reply(writingJSON: listed.writeJSON, show: show) }

    private func show(on console: Console) throws {
        let savedPages = try listed.savedPages()
        let isNarrow: Bool = console.width ?? .max < Self.narrow
        let showsProgress: Bool = listed.listing.kinds.contains(.book) && !savedPages.isEmpty
        let columns: [Table.Column] = [
            .number(width: String(try listed.highestID).count + 2),
            .text(atLeast: isNarrow && showsProgress ? 14 : 22, weight: 2),
            .text(atLeast: isNarrow && showsProgress ? 20 : 12).optional,
            showsProgress ? .number().almostNeeded : .number().optional,
        ]
        var isEmpty = true
        try Table.print(columns, indent: console.width ?? .max < 30 ? 0 : 2, on: console) { table in
            try listed.forEachSection { section in
                isEmpty = false
                try table.line(Self.heading(of: section))
                try listed.forEachItem(in: section, withDetails: section.style == .artist) { item in
                    let byline = section.style == .artist ? item.details["album"]?.singleLine ?? "" : item.byline
                    try table.row([
                        item.markedID, StyledText(item.title), StyledText(byline, .dim),
                        item.extent(savedPage: savedPages[item.id], isShort: isNarrow),
                    ])
                }
            }
        }
        if isEmpty { console.notice(try EmptyHints.explain(listed), hanging: 4) }
    }

    private static func heading(of section: Section) -> StyledText {
        let isLookAlike =
            section.style == .tag && ["favourites", "favorites", "untagged"].contains(section.title.lowercased())
        let title = StyledText(section.title, section.style == .favourites ? .match : .heading)
        return "\(title)\(isLookAlike ? " [tag]" : "", .dim) \("(\(section.ids.count.grouped))", .dim)"
    }
}
