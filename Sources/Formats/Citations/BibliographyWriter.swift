import Model
import Support
import TextTools

/// Writes books as the entries of a bibliography, one at a time.
package enum BibliographyWriter: Sendable {
    case bibTeX, csl

    static let bibTeXHeader: String = "% Exported by Shelf, in UTF-8.\n"

    /// All of a file but its entries.
    package var frame: (opening: String, separator: String, closing: String) {
        self == .bibTeX ? (Self.bibTeXHeader + "\n", "\n\n", "\n") : ("[\n", ",\n", "\n]\n")
    }

    /// To paste into a bibliography. It has nothing private: no files, tags or notes.
    /// - Parameter annotation: What is quoted from the book.
    package func citation(of book: Item, key: String, annotation: String?) -> String {
        var reference: Reference = Reference(book)
        reference.tags = []
        reference.details["description"] = nil
        reference.details["notes"] = annotation
        return self == .bibTeX
            ? BibTeXWriter.text(BibTeXWriter.entry(for: reference, key: key))
            : CSLWriter.work(for: reference, key: key).text
    }

    /// With all that it takes to import the same book.
    /// - Parameter keys: Its own first.
    package func entry(for book: Item, keys: [String]) -> String {
        let reference: Reference = Reference(book)
        let (key, others) = (keys.first ?? "", Array(keys.dropFirst()))
        guard self == .bibTeX else {
            let work: JSON = CSLWriter.work(for: reference, key: key)
            var fields: CSLFields = CSLFields((work.members ?? []) + [JSON.Member("custom", ["shelf": [:]])])
            let files: [String] = book.files.map(\.path.text)
            var custom: JSON = files.isEmpty ? [:] : ["files": JSON(files)]
            if !others.isEmpty { custom = custom.adding(["ids": JSON(others)]) }
            let supplement: JSON = Supplement.of(book, beyond: fields.read().reference.item, listedFiles: files)
            return work.adding(["custom": custom.adding(["shelf": supplement])]).text
        }
        var entry: BibTeXWriter.Entry = BibTeXWriter.entry(for: reference, key: key)
        if !others.isEmpty { entry.fields.append(("ids", others.joined(separator: ", "))) }
        if let files = book.files.compactMap(Attachments.field).nonEmpty {
            entry.fields.append(("file", files.joined(separator: ";")))
        }
        var scanned: BibTeXScanner.Entry = BibTeXScanner.Entry(type: entry.type, key: key, line: 0)
        for (name, value) in entry.fields { scanned.fields[name] = Bytes(value.utf8) }
        var fields: BibTeXFields = BibTeXFields(scanned, isFromCalibre: false)
        let read: Bibliography.Entry = fields.read()
        let supplement: JSON = Supplement.of(book, beyond: read.reference.item, listedFiles: read.files)
        entry.fields.append(("shelf", Supplement.asField(supplement)))
        return BibTeXWriter.text(entry)
    }
}

private enum BibTeXWriter {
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

private enum CSLWriter {
    static func work(for reference: Reference, key: String) -> JSON {
        var members: [JSON.Member] = []
        func add(_ name: String, _ value: JSON) {
            if value != .null && value != [] { members.append(JSON.Member(name, value)) }
        }
        let details: [String: String] = reference.details
        add("id", JSON(key))
        add("citation-key", JSON(key))
        add("type", JSON(reference.kind.cslTypes[0]))
        add("title", JSON(reference.title))
        let others: [CitedName] = reference.hasOthers && !reference.authors.isEmpty ? [CitedName(whole: "others")] : []
        add("author", .array((reference.authors + others).map(name)))
        add("editor", .array(reference.editors.map(name)))
        add("translator", .array(reference.translators.map(name)))
        let parts: JSON = .array(reference.date.map { JSON($0) })
        add(
            "issued",
            reference.date.isEmpty ? details["year"].map { ["literal": JSON($0)] } ?? .null : ["date-parts": [parts]])
        add("container-title", JSON(reference.container))
        add("issue", JSON(details["issue"]))
        add("number", JSON(details["number"]))
        add("collection-number", JSON(details["series"] == nil ? nil : details["series_index"]))
        for field in ReferenceField.all {
            let value: String? = details[field.detail]
            add(field.csl, JSON(field.detail == "doi" ? value.flatMap(DetailRule.doi.tidied) ?? value : value))
        }
        add("keyword", JSON(reference.tags.joined(separator: ", ").nonEmpty))
        return .object(members)
    }

    private static func name(_ name: CitedName) -> JSON {
        guard name.isPerson else { return ["literal": JSON(name.family)] }
        let parts: [(String, String)] = [
            ("family", name.family), ("given", name.given), ("non-dropping-particle", name.particle),
            ("suffix", name.suffix),
        ]
        return .object(parts.filter { !$0.1.isEmpty }.map { JSON.Member($0, JSON($1)) })
    }
}
