import LibraryStore
import Model
import Support
import Terminal
import TextTools

/// Sections of items, for `books`, `songs`, `stations`, `videos` and `favs`.
struct ListingView {
    let listing: Listing
    let library: Library

    var reply: Reply { Reply(writingJSON: writeJSON, show: show) }

    private func writeJSON(to bytes: inout [UInt8]) throws {
        func separate() { if bytes.last != UInt8(ascii: "[") { bytes.append(UInt8(ascii: ",")) } }
        bytes += #"{"sections":["#.utf8
        try library.snapshot {
            try library.forEachSection(of: listing) { section in
                separate()
                bytes += #"{"title":\#(JSON(section.title).text),"type":"\#(section.style.rawValue)","items":["#.utf8
                try library.forEachItem(section.ids) { item in
                    separate()
                    item.json(withLyrics: false).write(to: &bytes)
                }
                bytes += "]}".utf8
            }
        }
        bytes += "]}".utf8
    }

    private func show(on console: Console) throws {
        let savedPages = try library.savedPages()
        let columns: [Table.Column] = [
            .number(width: String(try library.highestID).count + 2), .text(atLeast: 22, weight: 2),
            .text(atLeast: 12).optional, .number().optional,
        ]
        var isEmpty = true
        try Table.print(columns, indent: 2, on: console) { table in
            try library.forEachSection(of: listing) { section in
                isEmpty = false
                try table.line(Self.heading(of: section))
                try library.forEachItem(section.ids, withDetails: section.style == .artist) { item in
                    let byline = section.style == .artist ? item.details["album"]?.singleLine ?? "" : item.byline
                    try table.row([
                        item.markedID, StyledText(item.title), StyledText(byline, .dim),
                        item.extent(savedPage: savedPages[item.id]),
                    ])
                }
            }
        }
        if isEmpty { console.notice(try EmptyHints.explain(listing, in: library), hanging: 4) }
    }

    private static func heading(of section: Section) -> StyledText {
        let isLookAlike =
            section.style == .tag && ["favourites", "favorites", "untagged"].contains(section.title.lowercased())
        let title = StyledText(section.title, section.style == .favourites ? .match : .heading)
        return "\(title)\(isLookAlike ? " [tag]" : "", .dim) \("(\(section.ids.count.grouped))", .dim)"
    }
}
