import Support

/// One server that plays Open Library, its covers and Crossref, with a few invented books.
package final class StandInBooks: Sendable {
    package static let tides: String = "9780306406157"
    /// Known only by its short form, 0140449132, and its cover is the blank GIF.
    package static let salt: String = "9780140449136"
    package static let unknown: String = "9781861972712"
    package static let paper: String = "10.5555/(SICI)12<3>;2-#"

    package let server: StandInServer
    /// What it returns is sent instead.
    package let fault: StandInState<@Sendable (StandInServer.Request) -> StandInServer.Response?>
    /// When each request came, on the steady clock.
    package let times: StandInState<[Double]>

    package init() throws {
        let fault = StandInState<@Sendable (StandInServer.Request) -> StandInServer.Response?> { _ in nil }
        let times = StandInState<[Double]>([])
        self.fault = fault
        self.times = times
        server = try StandInServer { request in
            times.update { $0.append(Deadline.now) }
            return fault.value(request) ?? Self.answer(request)
        }
    }

    /// A Shelf that asks this server.
    package func shelf() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        for name in ["OPEN_LIBRARY", "COVERS", "CROSSREF"] { shelf.environment["SHELF_\(name)_URL"] = server.url }
        return shelf
    }

    package var paths: [String] { server.requests.map(\.path) }

    private static let editions: String = """
        {"ISBN:9780306406157": {"key": "/books/OL1M", "title": "Tide Tables", "subtitle": "A Guide",
          "authors": [{"name": "Ana Vell"}], "publishers": [{"name": "Harbour Press"}], "publish_date": "March 3, 2011",
          "number_of_pages": 212, "cover": {"large": "none://elsewhere/b/id/7-L.jpg"}},
         "ISBN:0140449132": {"key": "/books/OL2M", "title": "Salt Road", "authors": [{"name": "Mira Olander"}],
          "publish_date": "c1999", "cover": {"large": "none://elsewhere/b/id/8-L.jpg"}}}
        """

    private static let works: String = """
        [{"key": "/works/OL3W", "title": "Low Water Again", "author_name": ["Ana Vell"], "first_publish_year": 2015},
         {"key": "/works/OL4W", "title": "Low Water", "author_name": ["Ana Vell"], "first_publish_year": 2003},
         {"key": "/works/OL5W", "title": "Low Water", "author_name": ["Tom Ost"], "first_publish_year": 1988}]
        """

    private static let article: String = #"""
        {"status": "ok", "message": {"type": "journal-article", "title": ["The <i>Age</i> of\n   the <scp>Tide</scp> &amp; List<T>"],
          "author": [{"given": "Ana", "family": "Vell"}, {"family": "Ost"}, {"name": "Harbour Trust"}],
          "container-title": ["Coastal Letters"], "issued": {"date-parts": [[2019, 3]]}, "volume": "12", "page": "33-45",
          "ISBN": ["9780306406157"],
          "abstract": "<jats:title>Abstract</jats:title><jats:p>Tides\n lag.</jats:p><jats:p>By a day.</jats:p>"}}
        """#

    private static func answer(_ request: StandInServer.Request) -> StandInServer.Response {
        switch request.path {
        case "/api/books":
            let keys = (request.query["bibkeys"] ?? "").split(separator: ",").map(String.init)
            return .json(.object(((try? JSON(parsing: editions))?.members ?? []).filter { keys.contains($0.key) }))
        case "/search.json":
            return .text(#"{"docs": \#(request.query["title"] == "Low Water" ? works : "[]")}"#)
        case "/b/id/7-L.jpg": return .redirect(to: "/archive/7")
        case "/archive/7": return .bytes(TestEPUB.picture)
        case "/b/id/8-L.jpg": return .bytes(Array("GIF89a".utf8) + [1, 0, 1, 0, 0, 0, 0])
        default: return request.parts == ["works", paper] ? .text(article) : .text("Resource not found.", status: 404)
        }
    }
}
