import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What `show` says of the item under the cursor, and its cover.
struct DetailsPane {
    var lines: [StyledText]
    /// With the line at which it begins.
    var cover: (thumbnail: Thumbnail, row: Int)?
}

extension Browser {
    private static let coverRows: ClosedRange<Int> = 6...20

    /// Nil if it has just been removed.
    func detailsPane(of item: Item, within size: Console.Size) throws -> DetailsPane? {
        let console: Console = context.console
        let width: Int = max(1, size.columns - 2)
        guard let details = try? session.catalogue.details(of: Selection(ids: [item.id], to: "show")) else {
            return nil
        }
        let all: [StyledText] = try console.capturing(width: width) { try ItemView(details: details).show(on: console) }
        detailsTop = focus == .details ? min(detailsTop, max(0, all.count - size.rows)) : 0
        var room: Int = size.rows
        var cover: (thumbnail: Thumbnail, row: Int)?
        // It stands below the text, so that nothing moves when it arrives. It hides none while the pane has the cursor.
        let rows: Int = min(
            max(size.rows - all.count - 1, focus == .details ? 0 : size.rows / 2), Self.coverRows.upperBound)
        if Self.coverRows.contains(rows), session.reading.hasCover(item) {
            cover = covers.cover(of: item, within: Console.Size(columns: width, rows: rows)).map {
                ($0, min(all.count + 1, size.rows - $0.height))
            }
            room = cover.map { $0.row - 1 } ?? room
        }
        var lines: [StyledText] = Array(all.dropFirst(detailsTop))
        if lines.count > room { lines = lines.prefix(max(0, room - 1)) + [StyledText("…", .dim)] }
        return DetailsPane(lines: lines.map { " \($0)" }, cover: cover)
    }
}
