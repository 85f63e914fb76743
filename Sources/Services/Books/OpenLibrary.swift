import Model
import Support
import TextTools

/// Open Library's records of books, and its covers.
package struct OpenLibrary {
    /// The most ISBNs that one request asks about.
    package static let batchSize: Int = 25
    private static let mostWorks: Int = 8
    private static let longestTerm: Int = 200

    private let endpoint: Endpoint
    private let covers: Endpoint
    private let pacers: BookPacers
    private let http: HTTPClient

    package init(settings: Settings, pacers: BookPacers, http: HTTPClient = HTTPClient()) {
        endpoint = Endpoint(settings[.openLibraryURL] ?? "https://openlibrary.org")
        covers = Endpoint(settings[.coversURL] ?? "https://covers.openlibrary.org")
        self.pacers = pacers
        self.http = http
    }

    /// Those that it knows. An edition may be filed under either form of its number, so both are asked for.
    package func editions(_ numbers: [BookNumber]) throws(Failure) -> [BookNumber: BookRecord] {
        let keys: String = numbers.flatMap(\.forms).uniqued().map { "ISBN:" + $0 }.joined(separator: ",")
        let reply: JSON = try ask(
            endpoint.url(["api", "books"], ["bibkeys": keys, "format": "json", "jscmd": "data"])
        ) {
            $0.members == nil ? nil : $0
        }
        return numbers.reduce(into: [:]) { records, number in
            records[number] = number.forms.compactMap { Self.edition(reply["ISBN:" + $0], number) }.first
        }
    }

    /// The likeliest first.
    package func works(titled title: String, by author: String?) throws(Failure) -> [BookRecord] {
        let url: String = endpoint.url(
            ["search.json"],
            [
                "title": String(title.prefix(Self.longestTerm)),
                "author": author.map { String($0.prefix(Self.longestTerm)) }, "limit": String(Self.mostWorks),
                "fields": "key,title,subtitle,author_name,first_publish_year,edition_count,cover_i",
            ])
        return try ask(url) { $0["docs"].array }.prefix(Self.mostWorks).compactMap(Self.work)
    }

    /// Nil if it has none.
    package func cover(_ cover: BookRecord.Cover) throws(Failure) -> (bytes: [UInt8], file: PictureFile)? {
        let (kind, value, pacer): (String, String, Pacer) =
            switch cover {
            case .id(let id): ("id", String(id), pacers.coversByID)
            case .isbn(let digits): ("isbn", digits, pacers.coversByISBN)
            }
        let url: String = covers.url(["b", kind, value + "-L.jpg"], ["default": "false"])
        return try Failure.naming("fetch the cover") {
            let response: HTTPResponse = try pacer.get(url, by: http, limit: .picture)
            if response.status == 404 { return nil }
            guard response.isSuccess else { throw HTTPError.status(response.status).failure(at: response.url) }
            guard let file = try? PictureFile(checking: response.body, name: "cover") else {
                throw HTTPError.unexpected("something that is no usable picture").failure(at: response.url)
            }
            // What stands for a missing cover is a GIF of one pixel.
            let isBlank: Bool = file.fileExtension == "gif" && response.body.dropFirst(6).starts(with: [1, 0, 1, 0])
            return isBlank ? nil : (response.body, file)
        }
    }

    private func ask<Value>(_ url: String, _ pick: (JSON) -> Value?) throws(Failure) -> Value {
        try Failure.naming("ask Open Library") { try pacers.openLibrary.get(url, by: http).decoded(pick) }
    }

    private static func edition(_ entry: JSON, _ number: BookNumber) -> BookRecord? {
        var record: BookRecord = BookRecord(source: .openLibrary, key: key(of: entry) ?? number.digits)
        record.title = entry["title"].plainName
        record.authors = entry["authors"].names(\.["name"].plainName)
        let details: [String: String?] = [
            "subtitle": entry["subtitle"].plainName, "publisher": entry["publishers"].names(\.["name"].plainName).first,
            "year": entry["publish_date"].year,
            "pages": entry["number_of_pages"].positiveInteger.flatMap { $0 < 1_000_000 ? String($0) : nil },
        ]
        record.details = details.compactMapValues { $0 }
        guard record.title != nil || !record.authors.isEmpty || !record.details.isEmpty else { return nil }
        record.details["isbn"] = number.digits
        if let address = ["large", "medium", "small"].compactMap({ entry["cover"][$0].string }).first {
            record.cover = coverID(in: address).map(BookRecord.Cover.id) ?? .isbn(number.digits)
        }
        return record
    }

    private static func work(_ entry: JSON) -> BookRecord? {
        guard let key = key(of: entry), let title = entry["title"].plainName else { return nil }
        var record: BookRecord = BookRecord(source: .openLibrary, key: key)
        record.title = title
        record.authors = entry["author_name"].names(\.plainName)
        record.details["subtitle"] = entry["subtitle"].plainName
        record.details["year"] = entry["first_publish_year"].year
        record.cover = entry["cover_i"].positiveInteger.map(BookRecord.Cover.id)
        record.editionCount = entry["edition_count"].positiveInteger
        return record
    }

    private static func key(of entry: JSON) -> String? {
        JSON(entry["key"].string?.split(separator: "/").last.map(String.init)).identifier
    }

    private static func coverID(in address: String) -> Int? {
        address.firstRange(of: "/b/id/").flatMap { Int(address[$0.upperBound...].prefix(while: \.isNumber)) }
    }
}
