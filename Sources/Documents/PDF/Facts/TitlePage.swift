import Model
import Support
import TextTools

/// A first page whose largest text stands out from the rest, is high on the page and reads like a title.
struct TitlePage {
    private static let sectionNames: Set<String> = [
        "contents", "table of contents", "chapter", "part", "abstract", "introduction", "preface", "index", "name",
        "example", "page", "inhaltsverzeichnis", "indice", "table des matieres",
    ]

    /// As it was extracted.
    let largestText: String
    let rowsBelow: [TextRow]
    private let others: [Fragment]

    init?(_ fragments: [Fragment]) {
        let rows = Columns.regions(of: fragments.filter { !$0.standsApart }).flatMap(TextRow.rows)
        let worded = rows.indices.filter { rows[$0].text.count(where: \.isLetter) >= 2 }
        guard let largest = worded.map({ rows[$0].box.height }).max(),
            let start = worded.first(where: { rows[$0].box.height > largest * 0.95 })
        else { return nil }
        var end = start + 1
        while let row = rows[safe: end], row.box.height > largest * 0.9,
            (0..<largest * 2.2).contains(row.box.bottom - rows[end - 1].box.bottom)
        {
            end += 1
        }
        func prominent(in row: TextRow) -> [Fragment] { row.cells.filter { $0.box.height > largest * 0.8 } }
        others = (rows[..<start] + rows[end...]).flatMap(\.cells)
        let standsOut = others.isEmpty ? largest >= 14 : largest > others.bodyHeight * 1.15
        guard standsOut, start < 8, end - start <= 4, rows[start..<end].allSatisfy({ prominent(in: $0).count == 1 })
        else {
            return nil
        }
        let joiner = LineJoiner(page: fragments)
        var title = ""
        for cell in rows[start..<end].flatMap(prominent) {
            if title.isEmpty { title = cell.text } else { joiner.append(cell.text, to: &title) }
        }
        title.unicodeScalars.removeAll { $0 == PageText.wordBreak }
        let isSection =
            Self.sectionNames.contains(Titles.bareWords(of: title)) || title.hasPrefix("1 ") || title.hasPrefix("1. ")
        if isSection || Titles.isJunk(title) || title.count > 160 || title.hasSuffix(":") { return nil }
        largestText = title
        rowsBelow = Array(rows[end...])
    }

    /// A first letter that is a drawing is not in the text, but the book spells the word out elsewhere.
    /// - Parameter sample: Text of the book, with this page's.
    func title(in sample: @autoclosure () -> String) -> String {
        guard largestText.first?.isLowercase == true || !largestText.contains(where: \.isLowercase),
            let initial = lostInitial(in: sample())
        else { return largestText }
        let whole = initial.uppercased() + largestText
        // Then it may be a logo, beside the full title.
        let full = TitlePage(others)?.largestText
        return full.flatMap { $0.hasPrefix(whole) ? $0 : nil } ?? whole
    }

    private func lostInitial(in sample: String) -> Character? {
        func words(of text: String) -> [String] { text.lowercased().split { !$0.isLetter }.map(String.init) }
        let opening = words(of: largestText).prefix(3)
        // Whole words in capitals are common, so one alone is no evidence: `ART` is not the rest of `cart`.
        guard let stump = opening.first, largestText.first?.isCased == true,
            largestText.first?.isLowercase == true || opening.count > 1
        else { return nil }
        let text = words(of: sample)
        let found = text.indices.filter {
            text[$0].hasSuffix(stump) && text[($0 + 1)...].starts(with: opening.dropFirst())
        }.map { text[$0] }
        let longer = Set(found.filter { $0.count == stump.count + 1 })
        return found.count(where: { $0 == stump }) == 1 && longer.count == 1 ? longer.first?.first : nil
    }
}
