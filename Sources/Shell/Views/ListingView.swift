import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Sections of items, for `books`, `songs`, `stations`, `videos` and `favs`.
struct ListingView {
    /// Below this width, progress is written short and titles give way to it.
    private static let narrow: Int = 46
    /// Of the field that it is sorted by, in characters.
    private static let longestValue: Int = 100

    let listed: ListedItems

    var reply: Reply { Reply(writingJSON: listed.writeJSON, show: show).advising(listed.adviceIfEmpty) }

    private func show(on console: Console) throws {
        let savedPages = try listed.savedPages()
        let isNarrow: Bool = console.width ?? .max < Self.narrow
        let showsProgress: Bool = listed.listing.kinds.contains(.book) && !savedPages.isEmpty
        let field: String? = shownField
        let showsPosition: Bool = showsPositionInSeries
        let columns: [Table.Column] = [
            .number(width: String(try listed.highestID).count + 2),
            .text(atLeast: isNarrow && showsProgress ? 14 : 22, weight: 2),
            .text(atLeast: isNarrow && showsProgress ? 20 : 12).optional,
            Self.column(for: field), .fixed.almostNeeded,
            showsProgress && field == nil ? .number().almostNeeded : .number().optional,
        ]
        var isEmpty = true
        try Table.print(columns, indent: console.width ?? .max < 30 ? 0 : 2, on: console) { table in
            try listed.forEachRow(showing: fieldsInRows) { section in
                isEmpty = false
                try table.line(Self.heading(of: section))
            } item: { item, style in
                let savedPage: Int? = savedPages[item.id]
                let album: String? = style != .artist || field == "album" ? nil : item.details["album"]?.singleLine
                let isSaidTwice: Bool = field == "pages" && savedPage == nil
                try table.row([
                    item.markedID, style == .album ? Self.numberedTitle(of: item) : StyledText(item.title),
                    StyledText(style == .artist ? album ?? "" : item.byline, .dim),
                    field.map { Self.cell(for: $0, of: item) } ?? StyledText(),
                    showsPosition ? Self.position(of: item) : StyledText(),
                    isSaidTwice ? StyledText() : item.extent(savedPage: savedPage, isShort: isNarrow),
                ])
            }
        }
        if isEmpty { console.notice(try EmptyHints.explain(listed), hanging: 4) }
    }

    /// The field that it is sorted by, unless every row shows that anyway.
    private var shownField: String? {
        listed.listing.sortField.flatMap { ["title", "author", "artist"].contains($0) ? nil : $0 }
    }

    private var showsPositionInSeries: Bool { listed.listing.order == .series || shownField == "series" }

    private var fieldsInRows: [String] {
        let order: Listing.Order = listed.listing.order
        var fields: [String] = order == .artist ? ["album"] : order == .album ? ["disc", "track"] : []
        if showsPositionInSeries { fields += ["series", "series_index"] }
        if let shownField { fields.append(shownField) }
        return fields
    }

    private static func column(for field: String?) -> Table.Column {
        field.flatMap(FieldNames.type) == .number ? .number().almostNeeded : .text(atLeast: 16, weight: 2).almostNeeded
    }

    private static func cell(for field: String, of item: Item) -> StyledText {
        guard let value = item.value(ofField: field) else { return "" }
        let text: String = Address.withoutPassword(String(value.prefix(longestValue)).singleLine)
        // A column of numbers is never cut, so a sentence in the place of one must be.
        let fitted: String = FieldNames.type(of: field) == .number ? text.truncated(to: 10) : text
        return StyledText(fitted + (field == "pages" ? (value == "1" ? " p." : " pp.") : ""), .cyan)
    }

    /// ` 3 Salt Road`, or `2.3 Salt Road` after the first disc.
    private static func numberedTitle(of song: Item) -> StyledText {
        guard let track = song.details["track"]?.singleLine.truncated(to: 5) else { return StyledText(song.title) }
        let disc: String = song.details["disc"].flatMap { Int($0) }.flatMap { $0 > 1 ? "\($0)." : nil } ?? ""
        let number: String = disc + track
        return "\(String(repeating: " ", count: max(0, 2 - number.count)) + number, .dim) \(song.title)"
    }

    /// In a column of its own, so that it stays when the name of the series is cut.
    private static func position(of item: Item) -> StyledText {
        guard item.details["series"] != nil, let index = item.details["series_index"] else { return "" }
        return StyledText("#" + index.singleLine.truncated(to: 6), .cyan)
    }

    private static func heading(of section: Section) -> StyledText {
        let isLookAlike =
            section.style == .tag && ["favourites", "favorites", "untagged"].contains(section.title.lowercased())
        let isRating: Bool = section.style == .rating && Double(section.title) != nil
        let unit: String = !isRating ? "" : section.title == "1" ? " star" : " stars"
        let title = StyledText(section.title + unit, section.style == .favourites ? .match : .heading)
        return "\(title)\(isLookAlike ? " [tag]" : "", .dim) \("(\(section.ids.count.grouped))", .dim)"
    }
}
