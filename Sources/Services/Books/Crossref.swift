import Model
import Support
import TextTools

/// Crossref's records of what has a DOI.
package struct Crossref {
    /// The ISBN of anything else is that of the volume that it is in.
    private static let bookTypes: Set<String> = ["book", "monograph", "edited-book", "reference-book", "proceedings"]

    private let endpoint: Endpoint
    private let pacer: Pacer
    private let http: HTTPClient

    package init(settings: Settings, pacers: BookPacers, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.crossrefURL] ?? "https://api.crossref.org")
        pacer = pacers.crossref
        self.http = http
    }

    /// Nil if it does not know the DOI.
    package func work(_ doi: String) throws(Failure) -> BookRecord? {
        try Failure.naming("ask Crossref") {
            let response: HTTPResponse = try pacer.get(endpoint.url(["works", doi]), by: http)
            guard response.status != 404 else { return nil }
            return try response.decoded { $0["message"].members == nil ? nil : Self.record($0["message"], doi: doi) }
        }
    }

    private static func record(_ work: JSON, doi: String) -> BookRecord {
        let type: String = work["type"].string ?? ""
        let isBook: Bool = bookTypes.contains(type)
        let day: String? = day(work["issued"])
        var record: BookRecord = BookRecord(source: .crossref, key: doi)
        record.title = work["title"].plainName
        record.authors = work["author"].names(person).nonEmpty ?? (isBook ? work["editor"].names(person) : [])
        let details: [String: String?] = [
            "subtitle": work["subtitle"].plainName, "publisher": work["publisher"].plainName, "doi": doi,
            "volume": work["volume"].plainName, "issue": work["issue"].plainName, "page_range": work["page"].plainName,
            "year": day.map { String($0.prefix(4)) }, "published": day?.count == 4 ? nil : day,
            "isbn": isBook ? work["ISBN"].strings.prefix(20).compactMap { BookNumber($0) }.first?.digits : nil,
            "description": work["abstract"].plainProse,
        ]
        record.details = details.compactMapValues { $0 }
        record.details[type == "journal-article" ? "journal" : "published_in"] = work["container-title"].plainName
        record.cover = record.details["isbn"].map(BookRecord.Cover.isbn)
        return record
    }

    private static func person(_ entry: JSON) -> String? {
        let parts: [String] = ["given", "family", "suffix"].compactMap { entry[$0].plainName }
        return JSON(parts.joined(separator: " ")).name ?? entry["name"].plainName
    }

    /// As much of it as is a date.
    private static func day(_ date: JSON) -> String? {
        let parts: [JSON] = Array((date["date-parts"].array?.first?.array ?? []).prefix(3))
        let numbers: [String] = parts.map(\.positiveInteger).prefix { $0 != nil }.compactMap { $0.map { String($0) } }
        return [3, 2, 1].compactMap { DetailRule.date.tidied(numbers.prefix($0).joined(separator: "/")) }.first
    }
}
