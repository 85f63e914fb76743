import Model
import Support
import TextTools

/// What the fields of one BibTeX entry mean.
struct BibTeXFields {
    /// Programs' notes to themselves.
    private static let bookkeeping: Set<String> = [
        "crossref", "xdata", "owner", "timestamp", "creationdate", "modificationdate", "date-added", "date-modified",
        "title_sort", "author_sort", "formats", "size", "library_name", "calibreid", "ondevice",
    ]
    private static let otherMonths: [String: Int] = [
        "mär": 3, "mai": 5, "okt": 10, "dez": 12, "fév": 2, "avr": 4, "aoû": 8, "déc": 12, "ene": 1, "abr": 4, "ago": 8,
        "dic": 12,
    ]

    /// Each completes "left out …".
    private(set) var omitted: [String] = []

    private let type: String
    private let isFromCalibre: Bool
    /// Those that have not been read yet.
    private var fields: [String: Bytes]
    private var entry: Bibliography.Entry = Bibliography.Entry()
    private var reference: Reference = Reference()

    init(_ entry: BibTeXScanner.Entry, isFromCalibre: Bool) {
        type = entry.type
        fields = entry.fields
        self.isFromCalibre = isFromCalibre || entry.fields["calibreid"] != nil
        self.entry.keys = entry.key.isEmpty ? [] : [entry.key]
    }

    mutating func read() -> Bibliography.Entry {
        entry.supplement = fields.removeValue(forKey: "shelf").flatMap { try? JSON(parsing: $0) }
        if !entry.keys.isEmpty {
            entry.keys += fields.removeValue(forKey: "ids")?.string.fields(separatedBy: ",") ?? []
        }
        for name in ["file", "pdf", "local-url"] {
            entry.files += Attachments.names(in: fields.removeValue(forKey: name)?.string ?? "", omitted: &omitted)
        }
        reference.title = line("title") ?? ""
        reference.details["type"] = ReferenceKind.detail(for: type, among: \.bibTeXTypes)
        readNames()
        readDate()
        reference.tags = ["keywords", "keyword", "tags", "mendeley-tags"].flatMap { text($0)?.keywords ?? [] }
        if isFromCalibre { readCalibre() }
        readPlace()
        for field in ReferenceField.all {
            guard let name = field.bibTeX.first(where: { fields[$0] != nil }) else { continue }
            reference.details[field.detail] = name == "doi" || name == "url" ? verbatim(name) : text(name)
        }
        if type.hasSuffix("sthesis") || type == "phdthesis" || reference.details["subtype"]?.hasSuffix("thesis") == true
        {
            let degree: String = reference.details["subtype"] ?? type
            reference.details["subtype"] =
                ["phdthesis": "PhD thesis", "mastersthesis": "Master's thesis", "mathesis": "Master's thesis"][degree]
                ?? degree
        }
        reference.tidyDetails()
        for name in fields.keys.sorted() where !Self.bookkeeping.contains(name) {
            if name.hasPrefix("bdsk-") {
                omitted.append("BibDesk's links")
            } else if let value = text(name) {
                reference.keep(value, ofField: ReferenceField.otherNames[name] ?? name)
            }
        }
        entry.reference = reference
        return entry
    }

    private mutating func readNames() {
        let (authors, editors, translators) = (names("author"), names("editor"), names("translator"))
        (reference.authors, reference.editors, reference.translators) = (
            authors.names, editors.names, translators.names
        )
        reference.hasOthers = authors.names.isEmpty ? editors.hasOthers : authors.hasOthers
    }

    private mutating func readDate() {
        let (date, year, month) = (line("date"), line("year"), line("month")?.lowercased() ?? "")
        reference.date = Reference.date(in: date ?? "").nonEmpty ?? Reference.date(in: year ?? "")
        if reference.date.isEmpty { reference.details["year"] = year ?? date }
        guard reference.date.count == 1 else { return }
        let word: String = String(month.drop { !$0.isLetter }.prefix(3))
        let numbers: [Int] = month.utf8.split { !$0.isDigit }.compactMap { Int(Substring($0)) }
        let named: Int? = Months.abbreviations.firstIndex(of: word).map { $0 + 1 } ?? Self.otherMonths[word]
        let day: Int? = line("day").flatMap { Int($0) } ?? (named == nil ? nil : numbers.first)
        if let number = named ?? numbers.first {
            reference.date = Reference.valid(date: reference.date + [number] + (day.map { [$0] } ?? []))
        }
        // A season, or a month in another language.
        if reference.date.count == 1 && !isFromCalibre { reference.details["month"] = month.nonEmpty }
    }

    /// Where it stands: in a journal, a volume or a series.
    private mutating func readPlace() {
        reference.details["subtitle"] = line("subtitle")
        reference.details["journal"] = line("journaltitle") ?? line("journal")
        let volume: String? = line("booktitle")
        if reference.details["type"] == nil {
            // A volume has this for the parts that refer to it.
            if reference.title.isEmpty { reference.title = volume ?? "" }
        } else {
            reference.details["published_in"] = volume.map { $0 + (line("booksubtitle").map { ": " + $0 } ?? "") }
        }
        let isInSeries: Bool = fields["series"] != nil && reference.kind != .report
        let number: String? = line("number")
        reference.details[reference.kind == .article ? "issue" : isInSeries ? "series_index" : "number"] = number
        if reference.details["issue"] == nil { reference.details["issue"] = line("issue") }
        if fields["url"] == nil, fields["howpublished"]?.trimmed.begins(with: #"\url{"#) == true {
            reference.details["url"] = text("howpublished")
        }
    }

    private mutating func readCalibre() {
        reference.details["type"] = nil
        // It writes the year 100 or 101 for no date.
        if reference.date.first ?? 0 <= 101 { reference.date = [] }
        reference.authors.removeAll { CalibreAuthors.isUnknown($0.shown) }
        reference.details["comments"] = text("note")
        reference.details["language"] = line("languages")
        // Every book has a number, even one that is in no series.
        let number: String? = line("volume")
        if fields["series"] != nil { fields["number"] = number.map { Bytes($0.utf8) } }
        if let halves = line("rating").flatMap({ Int($0) }), (1...10).contains(halves) {
            reference.details["rating"] = "\(halves / 2)" + (halves.isMultiple(of: 2) ? "" : ".5")
        }
        entry.cover = verbatim("cover")
        entry.added = line("timestamp").flatMap(Timestamp.init(parsing:))
        entry.twin = line("uuid").map { Origin(source: "calibre", key: $0) }
        for (name, value) in fields where name.hasPrefix("custom_") && fields[String(name.dropFirst(7))] == nil {
            fields[name] = nil
            reference.keep(TeXText.decode(value), ofField: String(name.dropFirst(7)))
        }
    }

    private mutating func names(_ name: String) -> (names: [CitedName], hasOthers: Bool) {
        BibTeXNames.read(fields.removeValue(forKey: name) ?? [])
    }

    private mutating func text(_ name: String) -> String? {
        guard let value = fields.removeValue(forKey: name) else { return nil }
        return TeXText.decode(value.contains(UInt8(ascii: "<")) ? Bytes(value.string.withoutInlineTags.utf8) : value)
            .nonEmpty
    }

    private mutating func line(_ name: String) -> String? { text(name)?.singleLine.nonEmpty }

    /// Some programs escape an address as if it were text.
    private mutating func verbatim(_ name: String) -> String? {
        guard var text = fields.removeValue(forKey: name)?.string.singleLine else { return nil }
        guard text.contains(where: { $0 == "\\" || $0 == "{" }) else { return text.nonEmpty }
        for (command, sign) in [
            ("url", ""), ("textunderscore", "_"), ("textasciitilde", "~"), ("textless", "<"), ("textgreater", ">"),
        ] {
            text = text.replacing("\\\(command) ", with: sign).replacing("\\" + command, with: sign)
        }
        return text.filter { !"\\{}".contains($0) }.nonEmpty
    }
}
