import Support
import TextTools

/// Finds the authors under a title. A subtitle has the shape of a name too, so some further sign is needed, and
/// where there is doubt there is no author.
enum Byline {
    private static let mostRows: Int = 12
    /// A longer row is prose, and ends the front matter.
    private static let longestRow: Int = 110

    /// One cell of a row.
    private struct Entry {
        let text: String
        let box: Box
        let row: Int
        let line: NameLine?
    }

    static func authors(on page: TitlePage) -> [String] {
        guard !Words.of(page.largestText).contains(where: NameWords.addressedPapers.contains) else { return [] }
        let entries = page.rowsBelow.prefix(mostRows).prefix { !beginsBody($0) }.enumerated().flatMap { number, row in
            row.cells.map { Entry(text: $0.text, box: $0.box, row: number, line: NameLine($0.text)) }
        }
        let credits = Array(entries.prefix { !introducesOthers($0.text) })
        guard let sure = credits.firstIndex(where: { isSure($0, among: credits) }) else { return [] }
        let height = credits[sure].box.height
        func isAlike(_ entry: Entry) -> Bool { abs(entry.box.height - height) < height * 0.05 }
        func adjoin(_ upper: Entry, _ lower: Entry) -> Bool { lower.box.bottom - upper.box.bottom < height * 1.7 }

        var first = sure
        while credits[first].line?.hasCue != true, let above = credits[safe: first - 1], isAlike(above),
            adjoin(above, credits[first]), !isCue(above.text)
        {
            // It may be the first author, with a letter lost.
            if above.line == nil && NameLine.resemblesName(above.text) { return [] }
            if above.line == nil { break }
            first -= 1
        }
        var chosen = Array(credits[first...sure])
        for index in credits.indices.dropFirst(sure + 1) {
            let entry = credits[index]
            guard let last = chosen.last, entry.box.bottom - last.box.bottom < height * 6 else { break }
            guard entry.line != nil, isAlike(entry) else { continue }
            // The row under a name is as often its town, unless names stand one to a row.
            let isInList = chosen.count > 1 && adjoin(last, entry) && isEvenlySpaced(chosen + [entry])
            let nextIsSure = credits[safe: index + 1].map { isAlike($0) && isSure($0, among: credits) } == true
            let isBetweenNames = nextIsSure && isEvenlySpaced([last] + credits[index...].prefix(2))
            if isSure(entry, among: credits) || entry.row == last.row || isInList || isBetweenNames {
                chosen.append(entry)
            }
        }
        let isAddressee = entries.contains { $0.row == (chosen.last?.row ?? 0) + 1 && isStreet($0.text) }
        return isAddressee ? [] : chosen.flatMap { $0.line?.names ?? [] }.uniqued()
    }

    private static func isEvenlySpaced(_ entries: [Entry]) -> Bool {
        let steps = zip(entries, entries.dropFirst()).map { $1.box.bottom - $0.box.bottom }
        return (steps.max() ?? 0) - (steps.min() ?? 0) < 1
    }

    private static func isSure(_ entry: Entry, among entries: [Entry]) -> Bool {
        guard let line = entry.line else { return false }
        return line.isSure
            || entries.contains { other in
                (other.row == entry.row - 1 && isCue(other.text))
                    || (other.row > entry.row && line.ownsAddress(in: other.text))
            }
    }

    private static func isCue(_ text: String) -> Bool { NameWords.cues.contains(Titles.bareWords(of: text)) }

    private static func beginsBody(_ row: TextRow) -> Bool {
        row.text.count > longestRow || row.hasLeader || NameWords.bodyStarts.contains(Titles.bareWords(of: row.text))
    }

    /// The names after `Translated by` or `In memory of` are not the authors'.
    private static func introducesOthers(_ text: String) -> Bool {
        guard !isCue(text), NameLine(text) == nil else { return false }
        let words = Words.of(text)
        return text.hasSuffix(":") || words.last.map(NameWords.prepositions.contains) == true
            || (words.count <= 8 && words.contains(where: NameWords.otherRoles.contains))
    }

    private static func isStreet(_ text: String) -> Bool {
        text.contains(where: \.isNumber) && Words.of(text).contains(where: NameWords.streets.contains)
    }
}
