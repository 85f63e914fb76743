import Model
import Support
import TextTools

extension Titles {
    private static let sectionNames: Set<String> = [
        "contents", "table of contents", "chapter", "part", "abstract", "introduction", "preface", "index", "name",
        "example", "page", "inhaltsverzeichnis", "indice", "table des matieres",
    ]

    /// The largest text, if it stands out from the rest, is high on the page and reads like a title.
    static func fromFirstPage(_ fragments: [Fragment]) -> String? {
        let rows = Columns.regions(of: fragments.filter { !$0.isSideways }).flatMap(TextRow.rows)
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
        let others = (rows[..<start] + rows[end...]).flatMap(\.cells)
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
        let isSection = sectionNames.contains(bareWords(of: title)) || title.hasPrefix("1 ") || title.hasPrefix("1. ")
        return isSection || isJunk(title) || title.count > 160 || title.hasSuffix(":") ? nil : title
    }
}
