import Model
import Support
import TextTools

/// Writes a reference as a work of CSL JSON.
enum CSLWriter {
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
