import Markup
import Model
import Support
import TextTools

/// The details and dates of a row.
extension TableEntry {
    mutating func readDetails() {
        var details: [String: String] = [:]
        if let text = row.optional(.details) {
            let json = try? JSON(parsing: text)
            details = json?.members == nil ? ["details": text] : json?.stringMap ?? [:]
        }
        for key in row.header.detailKeys where key != "isbn" {
            guard let text = row.optional(.detail(key)) else { continue }
            switch key {
            case "review", "notes": details[key] = prose(text)
            case "date_read", "date_started": details[key] = date(text, otherwise: "kept as it is")?.day ?? text
            default: details[key] = TableCell.detail(text, key: key)
            }
        }
        readISBNs(into: &details)
        if draft.item.kind != .video {
            details["description"] = row.optional(.description).map(prose) ?? details["description"]
            readPublication(into: &details)
        }
        if draft.item.kind == .song { details["url"] = row.optional(.url) ?? details["url"] }
        draft.item.details = details
        if let text = row.optional(.added) { draft.item.added = date(text, otherwise: "left out")?.moment }
    }

    mutating func date(_ text: String, otherwise fate: String) -> TableDate? {
        if let date = TableDate(text, order: row.header.dateOrder) { return date }
        let isAmbiguous = TableDate(text, order: .dayFirst) != nil
        let reason = isAmbiguous ? "could have its day or its month first" : "does not name a day"
        lost.append("the date \(text.quoted) \(reason), and was \(fate). Write it like 2024-03-09")
        return nil
    }

    private mutating func readISBNs(into details: inout [String: String]) {
        let cells = row.all(.detail("isbn")).map(\.text).filter { !TableCell.isBlank($0) }
        let numbers = cells.compactMap(ISBN.all).joined().uniqued(by: ISBN.identity)
        if let first = numbers.first {
            details["isbn"] = first
        } else if let rounded = cells.first(where: { ISBN.all(in: $0) == nil }) {
            lost.append("left out the ISBN \(rounded.quoted), which a spreadsheet has rounded")
        }
        if numbers.count > 1 { details["other_isbns"] = numbers.dropFirst().joined(separator: ", ") }
    }

    private mutating func readPublication(into details: inout [String: String]) {
        // calibre writes the year 0101 for no date.
        if let cell = row.optional(.published), !cell.hasPrefix("010") {
            let text = TableCell.detail(cell, key: "year").flatMap { $0.utf8.count == 4 ? $0 : nil } ?? cell
            let day = TableDate(text, order: row.header.dateOrder)?.day
            let year = Timestamp.year(in: day ?? text).map(String.init)
            details["year"] = details["year"] ?? year
            if text != details["year"] { details["published"] = day ?? text }
        }
        guard let original = row.optional(.detail("original_year")).flatMap({ TableCell.detail($0, key: "year") })
        else {
            return
        }
        details["year"] = details["year"] ?? original
        details["original_year"] = original == details["year"] ? nil : original
    }

    /// Sites and catalogues export what was written in their editors as HTML.
    private func prose(_ text: String) -> String {
        text.paragraphsOfHTML ?? (row.header.dialect == .plain ? text : text.decodingHTMLEntities)
    }
}
