import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Search hits as numbered rows: one line each, or two where the terminal is narrow.
struct HitsView {
    private static let narrowestSnippet: Int = 30
    private static let narrowestName: Int = 28
    private static let narrowestSection: Int = 10
    /// A title is cut no shorter than this to make room for a section.
    private static let narrowestTitle: Int = 22
    private static let narrowestNameWithLabel: Int = 48
    /// With less room than this, a line that has a section too would cut both short.
    private static let narrowestLineWithSection: Int = 100
    /// One long section should not push every snippet to the right.
    private static let widestName: Int = 64

    let found: LibraryHits
    let firstRow: Int
    let hasMore: Bool

    private var query: Query { found.query }

    func show(on console: Console) throws {
        let hits = found.hits + found.near
        let lastRow = firstRow + hits.count - 1
        guard !hits.isEmpty else {
            let advice = found.advice.map { "\n" + $0 } ?? found.suggestion.map { " Did you mean \($0.quoted)?" } ?? ""
            return console.notice(
                firstRow > 1 ? "There are no more hits." : "Nothing matches \(query.wholeText.quoted).\(advice)")
        }
        if firstRow == 1, let advice = found.advice { console.hint(advice) }
        let kindWidth = hits.map { kind(of: $0).count }.max() ?? 0
        let rowWidth = String(lastRow).count + 1
        let room = (console.width ?? 220) - rowWidth - kindWidth - 4
        let hasSections = hits.contains { $0.section != nil }
        let nameRoom = (hasSections ? room / 2 : room * 2 / 5).clamped(to: Self.narrowestName...Self.widestName)
        let nameWidth = hits.map { name(of: $0, width: nameRoom).width }.max() ?? 0
        // A section is not worth having to page through the hits.
        let fitsTwice = hits.count * 2 + (found.near.isEmpty ? 2 : 4) <= console.size.rows
        let isStacked =
            room - nameWidth - 2 < Self.narrowestSnippet
            || (hasSections && fitsTwice && room < Self.narrowestLineWithSection)
        // Bookmarks that have the very words come first among the near hits.
        let exactCount: Int = found.hits.count + found.near.prefix(while: isExactBookmark).count
        try console.paged {
            for (number, hit) in zip(firstRow..., hits) {
                if number == firstRow + exactCount {
                    if exactCount > 0 { try console.print("") }
                    try console.say(StyledText(nearHeading(followsExactHit: exactCount > 0), .bold))
                }
                guard room >= Self.narrowestName else {
                    try showWrapped(hit, row: "@\(number)".padded(to: rowWidth), on: console)
                    continue
                }
                var line: StyledText =
                    "\("@\(number)".padded(to: rowWidth), .cyan)  \(kind(of: hit).padded(to: kindWidth), .dim)  "
                let context = context(of: hit, width: isStacked ? room + kindWidth + 2 : room - nameWidth - 2)
                let name = name(
                    of: hit, width: console.width == nil ? .max : isStacked || context == nil ? room : nameRoom)
                line.append(name)
                if let context {
                    line.append(isStacked ? "\n" + .spaces(rowWidth + 2) : .spaces(max(0, nameWidth - name.width) + 2))
                    line.append(context)
                }
                try console.say(line)
            }
        }
        if lastRow < found.total {
            console.hint("\(lastRow.grouped) of \(found.total.grouped) hits. `more` shows the next.")
        } else if hasMore && console.isInteractive {
            console.hint("`more` shows the next.")
        }
    }

    private func isExactBookmark(_ hit: SearchHit) -> Bool {
        guard let bookmark = hit.note?.annotation, bookmark.kind == .bookmark else { return false }
        return query.fullTextTerms(negated: false).allSatisfy { !Highlighter([$0]).matches(in: bookmark.note).isEmpty }
    }

    private func nearHeading(followsExactHit: Bool) -> String {
        guard firstRow <= found.total + 1 else { return "More near hits:" }
        if let taking = found.corrections.phrase { return "\(taking):" }
        if found.total > 0 || followsExactHit {
            return "Near hits, with other forms of the words or only some of them:"
        }
        let isOneWord = query.fullTextTerms(negated: false).flatMap(\.words).count == 1
        let guess = found.suggestion.map { " Did you mean \($0.quoted)?" } ?? ""
        return "Nothing has \(isOneWord ? "just this word" : "all of these words").\(guess) Nearest:"
    }

    /// For a terminal so narrow that a name cut to one line would say nothing.
    private func showWrapped(_ hit: SearchHit, row: String, on console: Console) throws {
        let indent: Int = row.count + 1
        let room: Int = max(1, console.size.columns - indent)
        try console.say("\(row, .cyan) \(name(of: hit, width: 4 * room))", hanging: indent)
        let context: StyledText = context(of: hit, width: 2 * room).map { " \($0)" } ?? ""
        try console.say("\(String.spaces(indent))\(kind(of: hit), .dim)\(context)")
    }

    private func kind(of hit: SearchHit) -> String {
        hit.note != nil ? "note" : hit.heard == nil ? hit.item.kind.rawValue : "heard"
    }

    private func marked(_ text: String, by highlighter: Highlighter, _ style: Style = []) -> StyledText {
        StyledText(text, style, marking: highlighter.ranges(in: text), as: .match)
    }

    /// A near hit's function words are left alone, since an `a` would mark every word that begins with one.
    private func highlighter(forNamesOf hit: SearchHit) -> Highlighter {
        let isNear = hit.heard == nil && found.near.contains { $0.item.id == hit.item.id && $0.page == nil }
        return Highlighter((isNear ? [] : query.wantedTexts) + hit.terms, isForNames: true)
    }

    private func name(of hit: SearchHit, width: Int) -> StyledText {
        let item = hit.item
        guard let page = hit.page else {
            let creators = item.creditsAfterTitle
            let highlighter = highlighter(forNamesOf: hit)
            let name: StyledText =
                "\(item.star)\(marked(item.title, by: highlighter))\(marked(creators, by: highlighter, .dim))"
            return name.truncated(to: width)
        }
        let title: StyledText = "\(item.star)\(item.title)"
        let printed = hit.label?.asLabel(ofPage: page).map { " (\($0.truncated(to: 12)))" } ?? ""
        let format: String = hit.note?.otherFormat.map { " (\($0))" } ?? ""
        let place: StyledText =
            ", p. \(page)\(width >= Self.narrowestNameWithLabel ? printed : "", .dim)\(format, .dim)"
        let room = width - place.width
        let section = item.telling(section: hit.section).map { " › " + $0 } ?? ""
        let sectionRoom = min(section.displayWidth, room - min(title.width, max(Self.narrowestTitle, room / 2)))
        guard sectionRoom >= min(section.displayWidth, Self.narrowestSection + 3) else {
            return "\(title.truncated(to: room))\(place)"
        }
        return "\(title.truncated(to: room - sectionRoom))\(section.truncated(to: sectionRoom), .dim)\(place)"
    }

    /// The snippet, or else the tags that matched.
    private func context(of hit: SearchHit, width: Int) -> StyledText? {
        if let snippet = hit.sentence?.fitted(to: width) {
            return StyledText(snippet.text, .dim, marking: snippet.marks, as: .match)
        }
        if let heard = hit.heard {
            return StyledText("on \(heard.station), \(heard.time.day)".truncated(to: width), .dim)
        }
        let highlighter = highlighter(forNamesOf: hit)
        let tags = hit.item.tags.filter { !highlighter.matches(in: $0).isEmpty }
        return tags.isEmpty
            ? nil : marked("tagged " + tags.joined(separator: ", "), by: highlighter, .dim).truncated(to: width)
    }
}
