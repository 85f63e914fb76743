import Markup
import Model
import Support
import TextTools

/// What the members of one CSL work mean.
struct CSLFields {
    /// Each completes "left out …".
    private(set) var omitted: [String] = []

    /// Those that have not been read yet.
    private var fields: [String: JSON]
    private var entry: Bibliography.Entry = Bibliography.Entry()
    private var reference: Reference = Reference()

    init(_ members: [JSON.Member]) {
        fields = Dictionary(members.filter { $0.value != .null }.map { ($0.key, $0.value) }) { _, last in last }
    }

    mutating func read() -> Bibliography.Entry {
        let custom: JSON = fields["custom"] ?? .null
        if custom["shelf"].members != nil {
            entry.supplement = custom["shelf"]
            entry.files = custom["files"].strings
            fields["custom"] = nil
        }
        readKey()
        if !entry.keys.isEmpty { entry.keys += custom["ids"].strings }
        entry.files += Attachments.names(in: fields.removeValue(forKey: "file")?.string ?? "", omitted: &omitted)
        reference.title = text("title")?.singleLine ?? ""
        reference.details["type"] = ReferenceKind.detail(for: text("type") ?? "book", among: \.cslTypes)
        (reference.authors, reference.editors, reference.translators) = (
            names("author"), names("editor"), names("translator")
        )
        if reference.authors.last == CitedName(whole: "others") {
            reference.authors.removeLast()
            reference.hasOthers = true
        }
        let issued: (parts: [Int], text: String?) = Self.date(fields.removeValue(forKey: "issued") ?? .null)
        reference.date = issued.parts
        if issued.parts.isEmpty { reference.details["year"] = issued.text }
        reference.tags = ["keyword", "keywords", "categories"].flatMap { name -> [String] in
            let value: JSON = fields.removeValue(forKey: name) ?? .null
            return value.string?.keywords ?? value.strings
        }
        if reference.details["type"] != nil {
            reference.details[reference.kind == .article ? "journal" : "published_in"] = text("container-title")
        }
        for (detail, name) in [("issue", "issue"), ("number", "number"), ("series_index", "collection-number")] {
            reference.details[detail] = text(name)
        }
        for field in ReferenceField.all { reference.details[field.detail] = text(field.csl) }
        reference.tidyDetails()
        // Zotero gives the publisher's place twice.
        if fields["event-place"]?.string == reference.details["place"] { fields["event-place"] = nil }
        for name in fields.keys.sorted() { keep(name) }
        entry.reference = reference
        return entry
    }

    /// Zotero's own ids are addresses or numbers, and it has the key, if there is one, among the notes.
    private mutating func readKey() {
        entry.id = text("id")
        var notes: [Substring] = fields["note"]?.string?.lines ?? []
        var noted: String?
        if entry.supplement == nil, let index = notes.firstIndex(where: { $0.lowercased().hasPrefix("citation key:") })
        {
            noted = notes.remove(at: index).dropFirst(13).trimmed.nonEmpty
            fields["note"] = JSON(notes.joined(separator: "\n"))
        }
        let id: String? = entry.id.flatMap { $0.contains("://") || Int($0) != nil || $0.hasPrefix("ITEM-") ? nil : $0 }
        entry.keys = [text("citation-key") ?? text("citationKey") ?? noted ?? id].compactMap(\.self)
    }

    private mutating func keep(_ name: String) {
        let value: JSON = fields[name] ?? .null
        var date: Reference = Reference()
        date.date = value.members == nil ? [] : Self.date(value).parts
        let people: [CitedName] = value.array?.first?.members == nil ? [] : names(name)
        if let text = date.isoDate.nonEmpty ?? people.map(\.shown).joined(separator: "; ").nonEmpty ?? text(name) {
            reference.keep(text, ofField: ReferenceField.otherNames[name.lowercased()] ?? name)
        } else if value.members?.isEmpty == false || value.array?.isEmpty == false {
            omitted.append("the lists and objects under \(name.quoted)")
        }
    }

    private mutating func names(_ name: String) -> [CitedName] {
        let value: JSON = fields.removeValue(forKey: name) ?? .null
        let entries: [JSON] =
            value.array ?? value.string.map { AuthorNames.split(String($0.prefix(100_000))).map { JSON($0) } } ?? [
                value
            ]
        return entries.prefix(Item.listLimit + 1).map { entry in
            func part(_ key: String) -> String { entry[key].string?.singleLine ?? "" }
            if let text = entry.string?.singleLine { return CitedName(unmarked: text) }
            if let whole = part("literal").nonEmpty ?? part("name").nonEmpty { return CitedName(whole: whole) }
            let particle: String = part("dropping-particle") + " " + part("non-dropping-particle")
            return CitedName(family: part("family"), given: part("given"), particle: particle, suffix: part("suffix"))
        }.filter { !$0.family.isEmpty }
    }

    /// Crossref gives some as lists.
    private mutating func text(_ name: String) -> String? {
        let value: JSON = fields.removeValue(forKey: name) ?? .null
        let first: String? = name.contains("title") ? value.strings.first : value.strings.joined(separator: ", ")
        let text: String? = value.string ?? value.int.map { String($0) } ?? value.double.map { String($0) } ?? first
        guard name != "URL", name != "DOI" else { return text?.singleLine.nonEmpty }
        return text?.withoutInlineTags.decodingHTMLEntities.tidyLines.trimmed.nonEmpty
    }

    private static func date(_ value: JSON) -> (parts: [Int], text: String?) {
        let stated: [JSON] = Array(value["date-parts"].array?.first?.array?.prefix(3) ?? [])
        let numbers: [Int] = stated.map(\.looseInt).prefix { $0 != nil }.compactMap(\.self)
        let text: String? =
            value["raw"].string ?? value["literal"].string ?? value.string ?? value.int.map { String($0) }
        return (Reference.valid(date: numbers).nonEmpty ?? Reference.date(in: text ?? ""), text?.singleLine.nonEmpty)
    }
}
