import Model
import Support
import TextTools

/// Writes a reference as a BibTeX entry.
enum BibTeXWriter {
    /// Its values are TeX.
    typealias Entry = (type: String, key: String, fields: [(name: String, value: String)])

    static func text(_ entry: Entry) -> String {
        let lines: [String] = entry.fields.map { "  \($0.name) = " + ($0.name == "month" ? $0.value : "{\($0.value)}") }
        return (["@\(entry.type){\(entry.key)"] + lines).joined(separator: ",\n") + "\n}"
    }

    /// In the names of BibTeX itself where it has any, which BibLaTeX and pandoc read too.
    static func entry(for reference: Reference, key: String) -> Entry {
        let (kind, details) = (reference.kind, reference.details)
        var fields: [(name: String, value: String)] = []
        func add(_ name: String, _ value: String?) {
            if let value = value?.nonEmpty { fields.append((name, value)) }
        }
        let hasAuthors: Bool = !reference.authors.isEmpty
        add("author", hasAuthors ? BibTeXNames.write(reference.authors, hasOthers: reference.hasOthers) : nil)
        add(
            "editor",
            reference.editors.nonEmpty.map { BibTeXNames.write($0, hasOthers: reference.hasOthers && !hasAuthors) })
        add("translator", BibTeXNames.write(reference.translators))
        add("title", withCapitals(reference.title))
        add(
            kind == .article ? "journal" : "booktitle",
            reference.container.map(kind == .article ? TeXText.encode : withCapitals))
        add("year", reference.date.first.map { String($0) } ?? details["year"].map(TeXText.encode))
        add("month", reference.date[safe: 1].flatMap { Months.abbreviations[safe: $0 - 1] })
        add("date", reference.date.count == 3 ? reference.isoDate : nil)
        let isInSeries: Bool = details["series"] != nil && kind != .report
        add("number", details[kind == .article ? "issue" : isInSeries ? "series_index" : "number"].map(TeXText.encode))
        for field in ReferenceField.all {
            guard let value = details[field.detail], let name = field.bibTeX.first else { continue }
            switch name {
            case "doi": add(name, verbatim(DetailRule.doi.tidied(value) ?? value))
            case "url": add(name, verbatim(value))
            case "pages":
                add(name, value.split(separator: "-").map { TeXText.encode(String($0)) }.joined(separator: "--"))
            case "series": add(name, withCapitals(value))
            case "publisher": add(kind == .thesis ? "school" : kind == .report ? "institution" : name, asOne(value))
            case "address": add(name, asOne(value))
            default: add(name, TeXText.encode(value))
            }
        }
        add("keywords", reference.tags.map(TeXText.encode).joined(separator: ", "))
        let isMasters: Bool = kind == .thesis && details["subtype"]?.lowercased().hasPrefix("master") == true
        return (isMasters ? "mastersthesis" : kind.bibTeXTypes[0], key, fields)
    }

    /// pandoc takes one pair of braces around a whole title for a slip, and BibTeX takes `{\` for an accent.
    private static func withCapitals(_ title: String) -> String { "{{\(TeXText.encode(title))}}" }

    /// BibLaTeX reads these fields as lists.
    private static func asOne(_ text: String) -> String {
        text.lowercased().contains(" and ") ? "{\(TeXText.encode(text))}" : TeXText.encode(text)
    }

    private static func verbatim(_ address: String) -> String {
        address.utf8.percentEncoded { $0 > 0x20 && $0 < 0x7F && !"{}\\".utf8.contains($0) }
    }
}
