import Model
import ShelfApp
import Support
import TestSupport
import Testing

@testable import Server

@Suite struct LibraryRouteTests {
    @Test func aSearchStandsBehindNoBookThatHangs() throws {
        let (scratch, begun) = (try Scratch(), StandInState(0))
        let hanging = Route("GET book/*", in: .book) { _, _ in
            begun.update { $0 += 1 }
            try Cancellation.sleep(seconds: 600)
            return Response(status: 200)
        }
        let routes = ([hanging] + Route.listings).map { route in
            var route = route
            route.access = .open
            return route
        }
        let session = Session(folder: LibraryFolder(scratch["library"]), sharesRows: false)
        let server = try LibraryServer(
            session.serving.plan(port: 0, isOnLAN: false, identity: nil), routes: routes, limits: HTTPLimits())
        defer { withExtendedLifetime(server) {} }
        let readers = try (1...Lane.book.mostThreads).map { id in
            let socket = try Loopback.connect(to: UInt16(server.port))
            try socket.write("GET /book/\(id) HTTP/1.1\r\nHost: a\r\n\r\n")
            return socket
        }
        defer { for socket in readers { socket.close() } }
        try waitUntil { begun.value == readers.count }
        #expect(try Answer(to: "GET /api/search?q=tide", port: UInt16(server.port)).json["total"].int == 0)
    }

    @Test func thePageKnowsTheFormatsAndTheLimitThatShelfHas() throws {
        func source(_ name: String) throws -> String {
            String(decoding: try PageFile.named("library/" + name).bytes, as: UTF8.self)
        }
        let formats = FileFormat.readable.map { "\"\($0.name)\"" }.joined(separator: ", ")
        #expect(try source("tiles.js").contains("READABLE = [\(formats)];"))
        #expect(try source("uploads.js").contains("LARGEST_BYTES = \(SizeLimit.book.bytes >> 30) * 1024 ** 3;"))
    }

    @Test func aMemberOfTheWrongKindIsNamed() throws {
        let served = try Served(.withBooks(0))
        let wrong: [(String, JSON, String)] = [
            ("PUT /api/items/1/status", ["status": "lost"], "status as unread, reading, finished or abandoned"),
            ("PUT /api/items/1/rating", ["ratnig": .null], "rating as a number from 0 to 5"),
            ("PATCH /api/items/1/tags", ["add": "sea"], "add as a list of strings"),
            ("POST /api/songs", ["title": JSON(7)], "title as a string"),
            ("POST /api/undo", ["step": "last"], "step as an id"),
            ("POST /api/player/volume", ["volume": JSON(1.5)], "volume as a whole number from 0 to 100"),
            ("POST /api/player/shuffle", [:], "shuffle as true or false"),
        ]
        for (line, body, advice) in wrong {
            #expect(try served.ask(line, json: body).json["error"].string == "Give \(advice).")
        }
    }
}
