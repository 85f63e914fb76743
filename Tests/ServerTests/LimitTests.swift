import Model
import ShelfApp
import Support
import TestSupport
import Testing

@testable import Server

/// A server in this process, with routes and limits of the test's own.
@Suite struct LimitTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func serve(_ routes: [Route], _ limits: HTTPLimits = HTTPLimits()) throws -> LibraryServer {
        let session = Session(folder: LibraryFolder(scratch["library"]), sharesRows: false)
        let open = routes.map { route in
            var route = route
            route.access = .open
            return route
        }
        return try LibraryServer(
            session.serving.plan(port: 0, isOnLAN: false, identity: nil), routes: open, limits: limits)
    }

    private static let echo = Route(open: "POST echo") { request, _ in Response(request.body, type: "text/plain") }

    private func hasEnded(_ socket: Descriptor) -> Bool {
        socket.isReady(within: 0) && (try? socket.read()) ?? [] == []
    }

    @Test func largeHeadsAndBodiesAreRefused() throws {
        let server = try serve([Self.echo])
        defer { withExtendedLifetime(server) {} }
        let port = UInt16(server.port)
        let long = String(repeating: "a", count: 40_000)
        #expect(try Answer(to: "POST /echo", port: port, headers: ["Note": long]).status == 431)
        #expect(try Answer(to: "POST /echo?\(long)", port: port).status == 414)
        #expect(try Answer(to: "POST /echo", port: port, headers: ["Content-Length": "1048577"]).status == 413)
        let most = [UInt8](repeating: 7, count: 1 << 20)
        #expect(try Answer(to: "POST /echo", port: port, body: most).body == most)
        let socket = try Loopback.connect(to: port)
        try socket.write("POST /echo HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n100001\r\n")
        try? socket.write(most + Array("a\r\n0\r\n\r\n".utf8))
        #expect(throws: Answer.Missing.self) { try Answer(from: socket) }
    }

    @Test func anUploadIsAFileThatIsGoneAfterwards() throws {
        let route = Route(open: "POST up") { request, _ in
            Response(try request.upload?.read(limit: .list) ?? [], type: "a/b")
        }
        let server = try serve([route.taking(upTo: .list, asUpload: true)])
        defer { withExtendedLifetime(server) {} }
        let bytes = (0..<3_000_000).map { UInt8(truncatingIfNeeded: $0) }
        #expect(try Answer(to: "POST /up", port: UInt16(server.port), body: bytes).body == bytes)
        let folder = LibraryFolder(scratch["library"]).downloads
        try waitUntil { try folder.children().isEmpty }
        let broken = try Loopback.connect(to: UInt16(server.port))
        try broken.write("POST /up HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\nhalf")
        try waitUntil { try !folder.children().isEmpty }
        broken.close()
        try waitUntil { try folder.children().isEmpty }
    }

    @Test func aClientThatTricklesIsEnded() throws {
        let server = try serve([Self.echo], HTTPLimits(idleSeconds: 2))
        defer { withExtendedLifetime(server) {} }
        let socket = try Loopback.connect(to: UInt16(server.port))
        try socket.write("POST /echo HTTP/1.1\r\nNote: ")
        try waitUntil { (try? socket.write("a")) == nil || hasEnded(socket) }
    }

    @Test func silentClientsGiveWayToOneThatAsks() throws {
        let server = try serve([Self.echo], HTTPLimits(connections: 8, idleSeconds: 600))
        defer { withExtendedLifetime(server) {} }
        let silent = try (0..<20).map { _ in try Loopback.connect(to: UInt16(server.port)) }
        #expect(try Answer(to: "POST /echo", port: UInt16(server.port), body: [1]).body == [1])
        try waitUntil { silent.count(where: hasEnded) == 13 }
    }

    @Test func strangersWhoDoNotReadTheirAnswersGiveWayToo() throws {
        let large = Route(open: "GET large") { _, _ in Response([UInt8](repeating: 7, count: 32 << 20), type: "a/b") }
        let server = try serve([large, Self.echo], HTTPLimits(connections: 2, idleSeconds: 600))
        defer { withExtendedLifetime(server) {} }
        let slow = try (0..<2).map { _ in try Loopback.connect(to: UInt16(server.port)) }
        for socket in slow { try socket.write("GET /large HTTP/1.1\r\nHost: a\r\n\r\n") }
        try waitUntil { slow.allSatisfy { $0.isReady(within: 0) } }
        #expect(try Answer(to: "POST /echo", port: UInt16(server.port), body: [1]).body == [1])
        withExtendedLifetime(slow) {}
    }

    @Test func pullsOfABookThatHangsLeaveRoomForOtherDocuments() throws {
        let begun = StandInState(0)
        let route = Route("GET pull/*", in: .sync) { request, _ in
            guard request.parameters == ["hanging"] else { return Response(status: 200) }
            begun.update { $0 += 1 }
            try Cancellation.sleep(seconds: 600)
            return Response(status: 200)
        }
        let server = try serve([route])
        defer { withExtendedLifetime(server) {} }
        for _ in 0..<20 {
            try Loopback.connect(to: UInt16(server.port)).write("GET /pull/hanging HTTP/1.1\r\nHost: a\r\n\r\n")
        }
        try waitUntil { begun.value > 0 }
        #expect(try Answer(to: "GET /pull/other", port: UInt16(server.port)).status == 200)
        #expect(begun.value == 1)
    }

    @Test func aBookThatHangsHoldsUpNoOtherAndEndsWithItsClient() throws {
        let (begun, ended) = (StandInState(0), StandInState(0))
        let route = Route("GET book/*", in: .book) { request, _ in
            guard try request.id() == 1 else { return Response(status: 200) }
            begun.update { $0 += 1 }
            defer { ended.update { $0 += 1 } }
            try Cancellation.sleep(seconds: 600)
            return Response(status: 200)
        }
        let server = try serve([route])
        defer { withExtendedLifetime(server) {} }
        let waiting = try (0..<20).map { _ in try Loopback.connect(to: UInt16(server.port)) }
        for socket in waiting { try socket.write("GET /book/1 HTTP/1.1\r\nHost: a\r\n\r\n") }
        try waitUntil { begun.value == 1 }
        #expect(try Answer(to: "GET /book/2", port: UInt16(server.port)).status == 200)
        #expect(begun.value == 1 && ended.value == 0)
        for socket in waiting { socket.close() }
        try waitUntil { ended.value >= 1 }
    }

    @Test func aFileIsServedInRanges() throws {
        let file = try scratch.write("file", "0123456789")
        let server = try serve([Route(open: "GET file") { request, _ in try .file(file, type: "a/b", for: request) }])
        defer { withExtendedLifetime(server) {} }
        func get(_ headers: [String: String]) throws -> Answer {
            try Answer(to: "GET /file", port: UInt16(server.port), headers: headers)
        }
        let ranges = [
            "2-4": "234", "7-": "789", "-2": "89", "8-99999999999999999999": "89", "-99": "0123456789", "9-9": "9",
        ]
        for (range, text) in ranges {
            let answer = try get(["Range": "bytes=" + range])
            #expect(answer.status == 206 && answer.text == text, "\(range)")
        }
        #expect(try get(["Range": "bytes=2-4"]).headers["content-range"] == "bytes 2-4/10")
        for range in ["10-", "-0", "99999999999999999999-"] {
            #expect(try get(["Range": "bytes=" + range]).status == 416)
        }
        for range in ["4-2", "1-2,4-5", "-", "a-b"] {
            #expect(try get(["Range": "bytes=" + range]).text == "0123456789")
        }
        let tag = try #require(get([:]).headers["etag"])
        #expect(
            try get(["If-None-Match": tag]).status == 304 && get(["If-Range": tag, "Range": "bytes=1-1"]).text == "1")
        try scratch.write("file", "another")
        #expect(try get(["If-None-Match": tag, "If-Range": tag, "Range": "bytes=1-1"]).text == "another")
    }
}
