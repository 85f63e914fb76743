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
    private static let signsWidth: Int = 4
    private static let stateWidth: Int = 6

    /// - Parameter rows: Their positions in the list.
    func itemLines(_ items: [Item], at rows: Range<Int>, width: Int) -> [StyledText] {
        let showsRating: Bool =
            width >= Self.narrowestForRating && items.contains { $0.kind != .song || $0.details["rating"] != nil }
        let hasHours: Bool = items.contains { $0.song?.duration ?? 0 >= 3600 }
        let stateWidth: Int = width >= 30 ? Self.stateWidth + (hasHours ? 2 : 0) : 0
        let byID: [Int: Item] = Dictionary(items.map { ($0.id, $0) }) { first, _ in first }
        let leads: [Int: String] = leads(of: byID, at: rows)
        let leadWidth: Int = leads.values.map(\.displayWidth).max() ?? 0
        let room: Int = max(1, width - Self.signsWidth - leadWidth - stateWidth - (showsRating ? 6 : 0) - 2)
        let missing: Set<Int> = part == .queue ? Set(items.filter(\.hasMissingAudio).map(\.id)) : []
        func title(of item: Item) -> String { (missing.contains(item.id) ? Item.missingMark : "") + item.title }
        // Names may have the room that the titles leave.
        let spare: Int = room - 2 - (items.map { title(of: $0).displayWidth }.max() ?? 0)
        let wanted: Int = min(spare, items.map(\.byline.displayWidth).max() ?? 0)
        let bylineWidth: Int = width >= Self.narrowestForByline ? max(min(room / 3, 32), wanted) : 0
        let titleWidth: Int = room - (bylineWidth > 0 ? bylineWidth + 2 : 0)
        return rows.map { row in
            let (isCurrent, isMarked, isOn) = (row == itemCursor.position, marks.contains(rowKeys[row]), isOn(row))
            var line: StyledText =
                "\(isCurrent ? "›" : " ")\(isMarked ? "●" : isOn ? "♪" : " ", isMarked ? .green : .cyan)"
            line.append(byID[ids[row]]?.isFavourite == true ? "★ " : "  ", .yellow)
            line.append((leads[row] ?? "").padded(to: leadWidth), .cyan)
            guard let item = byID[ids[row]] else {
                line.append("(removed from the library)", .dim)
                return isCurrent ? line.fitted(to: width).restyled(focus == .items ? .inverse : .match) : line
            }
            let hasHadTurn: Bool = part == .queue && queue.positions[row] < player.now.queue.position ?? 0
            line.append(
                shown(title(of: item), within: titleWidth).padded(to: titleWidth),
                isMarked ? [.bold, .green] : isOn ? .heading : hasHadTurn ? .dim : [])
            if bylineWidth > 0 {
                line.append("  " + shown(item.byline, within: bylineWidth).padded(to: bylineWidth), .dim)
            }
            let rating: String? = item.details["rating"].flatMap {
                Double($0)?.isFinite == true && $0.count < 4 ? $0 + "/5" : nil
            }
            if showsRating { line.append(Self.rightAligned(rating ?? "", in: 6), .yellow) }
            if stateWidth > 0 {
                var (state, style) = self.state(of: item)
                if let rating, !showsRating, item.status != .reading, item.song?.duration == nil {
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
        if filter.query.isEmpty, part == .queue {
            text = "The queue is empty. Enter on a song fills it, and A adds to it."
        } else if filter.query.isEmpty, part == .all || part == .newest {
            text = "Your library is empty. Press : for a command.\n\(EmptyHints.filling(Kind.allCases))"
        } else if !filter.query.isEmpty, elsewhere > 0 {
            text = "Nothing here matches, but \(elsewhere.grouped) in All."
        } else if !filter.query.isEmpty {
            let advice: String? = try? session.catalogue.advice(on: filter.query)
            text = "Nothing matches.\n\(advice ?? "", .dim)"
        }
        return [""] + text.wrapped(to: max(1, width - 4)).map { "  \($0)" }
    }

    /// Whether it is what plays, or in the queue what `P` would go on with.
    private func isOn(_ row: Int) -> Bool {
        part == .queue ? queue.keys[row] == queue.turn : ids[row] == player.now.source?.itemID
    }

    /// What stands before the title in each row: its number, or a bracket round a group of duplicates.
    private func leads(of items: [Int: Item], at rows: Range<Int>) -> [Int: String] {
        var leads: [Int: String] = [:]
        switch part {
        case .list where filter.query.isEmpty:
            for row in rows { leads[row] = Self.rightAligned("\(row + 1) ", in: String(ids.count).count + 1) }
        case .named(_, .series):
            for row in rows {
                leads[row] = items[ids[row]]?.details["series_index"].map { "#\($0.singleLine.truncated(to: 6)) " }
            }
        case .queue:
            let width: Int = String(player.entries.count).count + 1
            for row in rows { leads[row] = Self.rightAligned("\(queue.positions[row] + 1) ", in: width) }
        case .album:
            for row in rows { leads[row] = items[ids[row]].flatMap(trackNumber).map { $0 + " " } }
            let width: Int = max(3, leads.values.map(\.count).max() ?? 0)
            leads = leads.mapValues { Self.rightAligned($0, in: width) }
        case .duplicates(let groups):
            let near: Set<Int> = Set(ids[max(0, rows.lowerBound - 1)..<min(ids.count, rows.upperBound + 1)])
            for group in groups where group.contains(where: near.contains) {
                for row in rows where group.contains(ids[row]) {
                    let (joinsAbove, joinsBelow) = (
                        ids[safe: row - 1].map(group.contains), ids[safe: row + 1].map(group.contains)
                    )
                    leads[row] = joinsAbove != true ? "┌ " : joinsBelow != true ? "└ " : "│ "
                }
            }
        default: break
        }
        return leads
    }

    private func state(of item: Item) -> (text: String, style: Style) {
        switch item.status {
        case nil: (item.song?.duration?.asClock ?? (item.kind == .station ? "radio" : item.kind.rawValue), .dim)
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
