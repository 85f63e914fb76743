import Model
import Support
import Terminal
import TextTools

extension LibraryPart {
    var title: String {
        switch self {
        case .all: "All"
        case .favourites: "Favourites"
        case .newest: "Newest first"
        case .duplicates: "Duplicates"
        case .queue: "Queue"
        case .album(let album): album.name
        case .kind(let kind): kind.plural.capitalizingFirst
        case .status(let status): status.rawValue.capitalizingFirst
        case .list(let name), .named(let name, _): name
        case .without(let grouping): grouping == .tag ? "Untagged" : "No \(grouping.rawValue)"
        }
    }

    var grouping: Grouping? {
        switch self {
        case .named(_, let grouping), .without(let grouping): grouping
        case .album: .album
        default: nil
        }
    }

    /// Near enough to keep a part in its place once it is empty, and so is no longer counted.
    func precedes(_ other: LibraryPart) -> Bool {
        switch (self, other) {
        case (.without, .named), (.without, .album), (.favourites, .newest): true
        case (.named(let name, _), .named(let next, _)): name.folded < next.folded
        case (.album(let album), .album(let next)): album.artist.folded < next.artist.folded
        default: rank < other.rank
        }
    }

    /// Parts of one rank stand together.
    fileprivate var rank: Int {
        switch self {
        case .all, .favourites, .newest, .duplicates, .queue: 0
        case .kind: 1
        case .status: 2
        case .list: 3
        case .named, .without, .album: 4
        }
    }

    /// What stands above the parts of its rank.
    fileprivate var heading: String {
        switch self {
        case .all, .favourites, .newest, .duplicates, .queue, .kind: ""
        case .status: "Status"
        case .list: "Lists"
        case .album: "Albums"
        case .named(_, let grouping), .without(let grouping):
            grouping == .series ? "Series" : grouping.rawValue.capitalizingFirst + "s"
        }
    }
}

/// The pane of sections.
extension Browser {
    private enum SectionRow {
        case heading(String)
        /// Above an artist's albums.
        case artist(String)
        case part(Int)
    }

    func sectionLines(within size: Console.Size) -> [StyledText] {
        let parts: [PartCount] = parts
        var rows: [SectionRow] = []
        var artist: String?
        for (index, counted) in parts.enumerated() {
            if index > 0, parts[index - 1].part.rank != counted.part.rank {
                rows += ([""] + (counted.part.heading.nonEmpty.map { [$0] } ?? [])).map(SectionRow.heading)
            }
            if case .album(let album) = counted.part, album.artist != artist {
                artist = album.artist
                rows.append(.artist(album.artist))
            }
            if counted.part == part { partCursor.position = rows.count }
            rows.append(.part(index))
        }
        let visible: Range<Int> = partCursor.visibleRows(of: rows.count, height: size.rows)
        return rows[visible].map { row in
            switch row {
            case .heading(let text): "  \(text, .heading)"
            case .artist(let name): "  \(shown(name, within: max(1, size.columns - 3)), .dim)"
            case .part(let index): line(for: parts[index], width: min(size.columns, 48))
            }
        }
    }

    private func line(for counted: PartCount, width: Int) -> StyledText {
        let isCurrent: Bool = counted.part == part
        let count: String = (isCurrent ? ids.count : counted.count).grouped
        let room: Int = max(1, width - count.count - 4)
        let isLack: Bool = if case .without = counted.part { true } else { false }
        let indent: String = if case .album = counted.part { " " } else { "" }
        let title: String = (indent + shown(counted.part.title, within: max(1, room - indent.count))).padded(to: room)
        let line: StyledText = "\(isCurrent ? "›" : " ") \(title, isLack ? .italic : []) \(count, .dim) "
        return isCurrent ? line.restyled(focus == .sections ? .inverse : .match) : line
    }
}
