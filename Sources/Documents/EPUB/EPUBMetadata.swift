import Markup
import Support
import TextTools

extension BookMetadata {
    /// From a package document of EPUB 2 or 3.
    init(package root: MarkupElement) {
        self.init()
        let metadata = root.first("metadata") ?? root
        let metas = metadata.all("meta")
        let refinements = Dictionary(grouping: metas.filter { $0["refines"] != nil }) { $0["refines"] ?? "" }
        func refined(_ element: MarkupElement, _ property: String) -> [String] {
            (element["id"].flatMap { refinements["#" + $0] } ?? []).filter { $0["property"] == property }.map(
                \.text.trimmed)
        }
        func named(_ name: String) -> String? {
            metas.first { $0["name"] == name || $0["property"] == name }.map { $0["content"] ?? $0.text }
        }
        func texts(_ name: String) -> [String] { metadata.all(name).compactMap(\.text.trimmed.nonEmpty) }

        let titles = metadata.all("title").filter { !$0.text.trimmed.isEmpty }
        title = (titles.first { refined($0, "title-type") == ["main"] } ?? titles.first)?.text ?? ""
        subtitle = titles.first { refined($0, "title-type") == ["subtitle"] && $0.text != title }?.text ?? ""

        let people = (metadata.all("creator") + metadata.all("contributor")).map { person in
            (
                person: person,
                roles: (refined(person, "role") + [person["role"] ?? ""]).compactMap { $0.lowercased().nonEmpty }
            )
        }
        let creators = people.filter { $0.person.name == "creator" }
        // An anthology has only its editors.
        let writers = creators.filter { $0.roles.isEmpty || $0.roles.contains { $0.hasPrefix("aut") } }
        authors = (writers.nonEmpty ?? creators.filter { !$0.roles.contains("trl") && !$0.roles.contains("bkp") }).map(
            \.person.text)
        translators = people.filter { $0.roles.contains("trl") }.map(\.person.text)

        language = texts("language").first ?? ""
        identifiers = Self.ranked(
            metadata.all("identifier").map {
                ($0.text.trimmed, $0["scheme"] ?? refined($0, "identifier-type").first ?? "")
            })
        publisher = texts("publisher").first ?? ""
        let dates = metadata.all("date").filter { !["modification", "conversion"].contains($0["event"] ?? "") }
        date = (dates.first { $0["event"] == "publication" } ?? dates.first)?.text ?? ""
        description = texts("description").first ?? ""
        subjects = texts("subject")

        let collection = metas.first {
            $0["property"] == "belongs-to-collection" && $0["refines"] == nil
                && (refined($0, "collection-type") == ["series"]
                    || (refined($0, "collection-type").isEmpty && !refined($0, "group-position").isEmpty))
        }
        series = collection?.text ?? named("calibre:series") ?? ""
        seriesIndex =
            collection.map { refined($0, "group-position").first ?? "" } ?? named("calibre:series_index") ?? ""
    }

    /// Those that are called an ISBN come first. One in eleven numbers of ten digits passes for one, so those of
    /// another scheme are left out.
    private static func ranked(_ identifiers: [(text: String, scheme: String)]) -> [String] {
        var declared: [String] = []
        var others: [String] = []
        for (text, scheme) in identifiers {
            // ONIX has the codes 02 and 15 for ISBNs.
            if (scheme + text).lowercased().contains("isbn") || ["02", "15"].contains(scheme) {
                declared.append(text)
            } else if scheme.isEmpty || text.count != 10 {
                others.append(text)
            }
        }
        return declared + others
    }
}
