import Model
import Support

/// Makes pages of a book's sheets. It remembers the last few, so that reading on loads none twice.
///
///     let page = try sheets.layOut(12, glance: glance, load: sheet).page
final class Sheets {
    /// Left-hand and right-hand pages differ, so a head comes back after two.
    private static let reach: Int = 2

    private let pageCount: Int
    private var recent: [Int: Sheet] = [:]

    init(pageCount: Int) { self.pageCount = pageCount }

    /// The result does not depend on what was asked before.
    /// - Parameter keepingPlaces: Whether to say where each block stands.
    func layOut(
        _ number: Int, keepingPlaces: Bool = false, glance: Glance, load: @escaping (Int) throws(Failure) -> Sheet
    )
        throws(Failure) -> (page: Page, layout: PageBlocks, area: Box?)
    {
        recent = recent.filter { abs($0.key - number) <= Self.reach }
        let sheet: Sheet
        if let known = recent[number] { sheet = known } else { sheet = try load(number) }
        recent[number] = sheet

        // Those at hand come first, and then those that will be wanted next.
        let distances = (Array(1...Self.reach) + (1...Self.reach).map { -$0 }).filter {
            number + $0 >= 1 && number + $0 <= pageCount
        }
        let order = distances.filter { recent[number + $0] != nil } + distances.filter { recent[number + $0] == nil }
        let margins = Margins(of: sheet, number: number, distances: order) { [self] distance in
            let other = number + distance
            if recent[other] == nil { recent[other] = glance.at(page: other) { try? load(other) } }
            return recent[other]
        }
        var layout = PageBlocks(margins.body, keepingPlaces: keepingPlaces)
        layout.blocks += margins.blocks
        let label = sheet.label ?? margins.label ?? String(number)
        return (Page(number: number, label: label, text: PageText(blocks: layout.blocks)), layout, sheet.area)
    }
}
