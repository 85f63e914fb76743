import Model
import Support

/// Divides a page into its text and its running heads, feet and number.
///
/// A place at the edge is no proof, since a title or a footnote stands there too. A line must also bear the page's
/// number, or be repeated on a page nearby.
struct Margins {
    let body: [Fragment]
    /// From the top.
    let blocks: [PageText.Block]
    /// The printed number, where the pages around it bear it out.
    let label: String?

    /// - Parameter distances: Those of the pages to compare with, cheapest first. Their order changes no result.
    init(of sheet: Sheet, number: Int, distances: [Int], neighbour: @escaping (Int) -> Sheet?) {
        let judge = Judge(sheet: sheet, number: number, distances: distances, neighbour: neighbour)
        let head = judge.margin(among: sheet.head, isHead: true)
        let foot = judge.margin(among: sheet.foot, isHead: false)
        let taken = Set((head + foot).flatMap(\.row.members))
        body = sheet.fragments.indices.filter { !taken.contains($0) }.map { sheet.fragments[$0] }
        blocks = (head + foot.reversed()).map { PageText.Block(.margin, $0.row.cells.joined(separator: "   ")) }
        label = sheet.label == nil ? (foot + head).compactMap(\.number).first?.label ?? judge.impliedLabel : nil
    }
}

private struct Judge {
    /// The least steps from the text, in heights, for each kind of evidence.
    private enum Step {
        static let numbered: Double = 1.45
        static let repeatedTwice: Double = 2
        static let repeatedOnce: Double = 2.8
    }

    /// Over the height of the text. Some fonts have tall boxes, so larger type only needs more evidence.
    private static let smallScale: Double = 1.12
    private static let varyingScale: Double = 0.97
    private static let largestScale: Double = 1.9
    /// Of the page's longer side. This is small even beside a listing in smaller type.
    private static let smallShare: Double = 0.0135
    /// On the left, in the middle and on the right. A line with more may be the row of a table.
    private static let mostCells: Int = 3
    private static let noteSigns: String = "*∗†‡§¶"

    let sheet: Sheet
    let number: Int
    let distances: [Int]
    let neighbour: (Int) -> Sheet?

    /// The outer rows that are margin, as far as the last that stands clear of the text.
    func margin(among rows: [EdgeRow], isHead: Bool) -> [(row: EdgeRow, number: PageNumber?)] {
        var found: [(row: EdgeRow, number: PageNumber?)] = []
        var count = 0
        for (position, row) in rows.enumerated() {
            let clearance = rows[position...].map(\.step).max() ?? 0
            guard clearance >= Step.numbered, !row.isInTable,
                isSmall(row) || row.box.height < sheet.bodyHeight * Self.largestScale
            else { break }
            // After a gap the text begins, unless the page's number is yet to come.
            let followsGap = found.last.map { $0.row.step >= min(row.step, Step.repeatedTwice) } == true
            if found.allSatisfy({ $0.number == nil }),
                let own = row.numbers.first(where: { isOwn($0, in: row, isHead: isHead) })
            {
                found.append((row, own))
                if row.step >= Step.numbered { count = found.count }
            } else if bearsLabel(row) {
                found.append((row, nil))
                if row.step >= Step.numbered { count = found.count }
            } else if !followsGap && clearance >= Step.repeatedTwice
                && isRepeated(row, isHead: isHead, clearance: clearance)
            {
                found.append((row, nil))
                if row.step >= Step.repeatedTwice { count = found.count }
            } else {
                break
            }
        }
        return Array(found.prefix(count))
    }

    /// For a page that shows no number, as the first of a chapter: what the pages on both sides leave for it.
    var impliedLabel: String? {
        func numbers(forwards: Bool) -> [(distance: Int, number: PageNumber)] {
            distances.filter { ($0 > 0) == forwards }.sorted().flatMap { distance in
                neighbour(distance)?.distinctNumbers.map { (distance, $0) } ?? []
            }
        }
        let isForwardsFirst = distances.first ?? 0 > 0
        guard distances.contains(1), distances.contains(-1), let near = numbers(forwards: isForwardsFirst).nonEmpty
        else { return nil }
        let far = numbers(forwards: !isForwardsFirst)
        let (before, after) = isForwardsFirst ? (far, near) : (near, far)
        let anchor = before.first { earlier in
            after.contains { earlier.number.leads(to: $0.number, after: $0.distance - earlier.distance) }
        }
        return anchor.flatMap { $0.number.label(after: -$0.distance) }
    }

    private func isSmall(_ row: EdgeRow) -> Bool {
        let side = sheet.area.map { max($0.width, $0.height) } ?? 0
        return row.box.height <= max(sheet.bodyHeight * Self.smallScale, side * Self.smallShare)
    }

    /// A label that is no plain number, such as `A-3`.
    private func bearsLabel(_ row: EdgeRow) -> Bool {
        guard let label = sheet.label, isSmall(row), row.cells.count <= Self.mostCells else { return false }
        return row.cells.contains(label) && (row.cells.count > 1 || label.unicodeScalars.contains(where: \.isDigit))
    }

    private func isOwn(_ own: PageNumber, in row: EdgeRow, isHead: Bool) -> Bool {
        // The titles of chapters, poems and days count up too.
        let mayBeTitle = isHead && own.stance != .apart
        let isPlain = own.isDistinct && isSmall(row) && row.cells.count <= Self.mostCells
        if isPlain && own.label == sheet.label { return true }
        if mayBeTitle {
            let other = sheet.foot.first?.numbers.contains { $0.stance == .alone && $0.value != own.value }
            if other == true || row.box.height > sheet.bodyHeight * 1.3 && !isSmall(row) { return false }
        } else if isPlain && sheet.label == nil && own.value == number {
            return true
        }
        return distances.contains { distance in
            guard let other = neighbour(distance) else { return false }
            // The first page of a chapter has its number elsewhere.
            if own.stance == .alone && !isHead
                && other.distinctNumbers.contains(where: { own.leads(to: $0, after: distance) })
            {
                return true
            }
            return (isHead ? other.head : other.foot).filter(row.isInPlace).flatMap(\.numbers).contains {
                own.leads(to: $0, after: distance) && areAlike(own, $0, isHead: isHead)
            }
        }
    }

    /// Footnotes, figures and exercises can also count up from page to page.
    private func areAlike(_ own: PageNumber, _ other: PageNumber, isHead: Bool) -> Bool {
        if own.isDistinct { return true }
        guard own.rest.utf8.last != UInt8(ascii: ".") || own.stance == .last else { return false }
        if other.isDistinct { return isHead || own.stance == .last }
        if own.stance != other.stance { return other.rest.utf8.last != UInt8(ascii: ".") }
        return own.rest == other.rest && (own.stance == .first || own.rest.utf8.contains(0x20))
    }

    private func isRepeated(_ row: EdgeRow, isHead: Bool, clearance: Double) -> Bool {
        let phrases = row.cells.filter { $0.unicodeScalars.count(where: \.properties.isAlphabetic) >= 2 }
        guard !phrases.isEmpty, isHead || !isNote(row) else { return false }
        // Slides repeat their titles.
        guard isSmall(row) || sheet.area.map({ $0.height > $0.width }) == true else { return false }
        guard isSmall(row) || clearance >= Step.repeatedOnce else { return false }
        var needed = isSmall(row) && clearance >= Step.repeatedOnce ? 1 : 2
        // In the type of the text, a repeated cell beside one that changes is a form, as `Total due   15.45` is.
        let mayVary = row.box.height < sheet.bodyHeight * Self.varyingScale
        func repeats(_ other: EdgeRow) -> Bool {
            mayVary ? other.cells.contains(where: phrases.contains) : row.cells.allSatisfy(other.cells.contains)
        }
        return distances.contains { distance in
            guard let other = neighbour(distance), !other.hasSameText(as: sheet) else { return false }
            let rows = (isHead ? other.head : other.foot).filter(row.isInPlace)
            if rows.contains(where: repeats) { needed -= 1 }
            return needed == 0
        }
    }

    /// Such as `1 Ibid.`, which the next page may have too.
    private func isNote(_ row: EdgeRow) -> Bool {
        guard row.cells.count == 1, let first = row.cells.first?.unicodeScalars.first else { return false }
        return first.properties.numericType != nil || Self.noteSigns.unicodeScalars.contains(first)
    }
}
