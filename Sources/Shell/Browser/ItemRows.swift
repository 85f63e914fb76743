import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The pane of items.
extension Browser {
    private static let narrowestForByline: Int = 44
    private static let narrowestForRating: Int = 72
    /// Of the cursor, the mark and the star.
    private static let leadWidth: Int = 4
    private static let stateWidth: Int = 6

    /// - Parameter rows: Their positions in the list.
    func itemLines(_ items: [Item], at rows: Range<Int>, width: Int) -> [StyledText] {
        let showsRating: Bool = width >= Self.narrowestForRating
        let stateWidth: Int = width >= 30 ? Self.stateWidth : 0
        let leads: [Int: String] = leads(of: items, at: rows)
        let leadWidth: Int = leads.values.map(\.displayWidth).max() ?? 0
        let room: Int = max(1, width - Self.leadWidth - leadWidth - stateWidth - (showsRating ? 6 : 0) - 2)
        let bylineWidth: Int = width >= Self.narrowestForByline ? min(room / 3, 32) : 0
        let titleWidth: Int = room - (bylineWidth > 0 ? bylineWidth + 2 : 0)
        return items.map { item in
            let isCurrent: Bool = item.id == currentID
            let isMarked: Bool = marks.contains(item.id)
            var line: StyledText = "\(isCurrent ? "›" : " ")\(isMarked ? "●" : " ", .green)"
            line.append(item.isFavourite ? "★ " : "  ", .yellow)
            line.append((leads[item.id] ?? "").padded(to: leadWidth), .cyan)
            line.append(shown(item.title, within: titleWidth).padded(to: titleWidth), isMarked ? [.bold, .green] : [])
            if bylineWidth > 0 {
                line.append("  " + shown(item.byline, within: bylineWidth).padded(to: bylineWidth), .dim)
            }
            let rating: String? = item.details["rating"].flatMap {
                Double($0)?.isFinite == true && $0.count < 4 ? $0 + "/5" : nil
            }
            if showsRating { line.append(Self.rightAligned(rating ?? "", in: 6), .yellow) }
            if stateWidth > 0 {
                var (state, style) = self.state(of: item)
                if let rating, !showsRating, item.status != .reading {
                    (state, style) = ((item.status == .unread || item.status == nil ? "" : state) + rating, .yellow)
                }
                line.append(Self.rightAligned(state, in: stateWidth + 1), style)
            }
            return isCurrent ? line.fitted(to: width).restyled(focus == .items ? .inverse : .match) : line
        }
    }

    /// In the place of items, why there are none.
    func emptyLines(width: Int) throws -> [StyledText] {
        let elsewhere: Int = part == .all ? 0 : counted.first { $0.part == .all }?.count ?? 0
        var text: StyledText = part == duplicates ? "No duplicates are left." : "Nothing is here."
        if filter.query.isEmpty, part == .all || part == .newest {
            text = "Your library is empty. Press : for a command.\n\(EmptyHints.filling(Kind.allCases))"
        } else if !filter.query.isEmpty, elsewhere > 0 {
            text = "Nothing here matches, but \(elsewhere.grouped) in All."
        } else if !filter.query.isEmpty {
            let advice: String? = try? session.catalogue.advice(on: filter.query)
            text = "Nothing matches.\n\(advice ?? "", .dim)"
        }
        return [""] + text.wrapped(to: max(1, width - 4)).map { "  \($0)" }
    }

    /// What stands before each title: its number in a list or a series, or a bracket round a group of duplicates.
    private func leads(of items: [Item], at rows: Range<Int>) -> [Int: String] {
        var leads: [Int: String] = [:]
        switch part {
        case .list where filter.query.isEmpty:
            for row in rows { leads[ids[row]] = Self.rightAligned("\(row + 1) ", in: String(ids.count).count + 1) }
        case .named(_, .series):
            for item in items {
                leads[item.id] = item.details["series_index"].map { "#\($0.singleLine.truncated(to: 6)) " }
            }
        case .duplicates(let groups):
            let near: Set<Int> = Set(ids[max(0, rows.lowerBound - 1)..<min(ids.count, rows.upperBound + 1)])
            for group in groups where group.contains(where: near.contains) {
                for row in rows where group.contains(ids[row]) {
                    let (joinsAbove, joinsBelow) = (
                        ids[safe: row - 1].map(group.contains), ids[safe: row + 1].map(group.contains)
                    )
                    leads[ids[row]] = joinsAbove != true ? "┌ " : joinsBelow != true ? "└ " : "│ "
                }
            }
        default: break
        }
        return leads
    }

    private func state(of item: Item) -> (text: String, style: Style) {
        switch item.status {
        case nil: (item.kind == .station ? "radio" : item.kind.rawValue, .dim)
        case .finished: ("✓", .green)
        case .abandoned: ("✗", .dim)
        case .reading: ((try? browsing.savedPage(of: item)).flatMap(item.percentage).map { "\($0)%" } ?? "begun", .cyan)
        case .unread: (item.mainFile?.format.name.truncated(to: Self.stateWidth) ?? "", .dim)
        }
    }

    private static func rightAligned(_ text: String, in width: Int) -> String {
        .spaces(width - text.displayWidth) + text
    }
}
