import Foundation
import Model
import Services
import Support
import TestSupport
import Testing

@Suite struct HTTPTests {
    private let http: HTTPClient = .eager
    private let small: SizeLimit = SizeLimit(megabytes: 1, subject: "a test")

    @Test func redirectsAreFollowedAndShelfNamesItself() throws {
        let server = try StandInServer { $0.path == "/b/c%20d" ? .text("here") : .redirect(to: "../b/c%20d") }
        let response = try http.fetch(server.url + "/a/a b")
        #expect(response.body == Array("here".utf8))
        #expect(response.url == server.url + "/b/c%20d")
        #expect(server.requests.map(\.path) == ["/a/a%20b", "/b/c%20d"])
        #expect(server.requests.allSatisfy { $0.headers["user-agent"] == "Shelf/\(Version.number)" })
    }

    @Test func aKeyStaysWithItsOwnServer() throws {
        let other = try StandInServer { _ in .text("other") }
        let own = try StandInServer { [url = other.url] in .redirect(to: $0.path == "/" ? "/next" : url) }
        #expect(try http.get(own.url, headers: ["X-Key": "secret"]).status == 200)
        #expect(own.requests.map { $0.headers["x-key"] } == ["secret", "secret"])
        #expect(other.requests.map { $0.headers["x-key"] } == [nil])
    }

    @Test func aRedirectLoopEndsAfterTenSteps() throws {
        let server = try StandInServer { _ in .redirect(to: "/again") }
        #expect(try failure { try http.get(server.url) }.reason.contains("more than 10 times"))
        #expect(server.requests.count == 11)
    }

    @Test func aLocalFileIsNeverOpened() throws {
        let scratch = try Scratch()
        let address = "file://\(try scratch.write("private", "text"))"
        let server = try StandInServer { _ in .redirect(to: address) }
        for url in [address, server.url, server.url + "/a\r\nb"] {
            #expect(try failure { try http.get(url) }.reason.contains("not a web address"))
        }
    }

    @Test func aHeaderCannotHoldAnother() throws {
        let server = try StandInServer { _ in .text("") }
        _ = try failure { try http.get(server.url, headers: ["X-Key": "a\r\nX-More: b"]) }
        #expect(server.requests.isEmpty)
    }

    @Test func briefFaultsAreRetried() throws {
        let server = try StandInServer(inTurn: [
            { _ in Response(status: 429, headers: ["Retry-After": "0"]) }, { _ in .webPage(status: 503) },
            { _ in .text("at last") },
        ])
        #expect(try http.fetch(server.url).body == Array("at last".utf8))
    }

    @Test(arguments: [(500, "0", 3), (429, "soon", 3), (429, "3600", 1), (404, "0", 1)])
    func retriesAreBounded(status: Int, retryAfter: String, requests: Int) throws {
        let server = try StandInServer { _ in Response(status: status, headers: ["Retry-After": retryAfter]) }
        #expect(try http.get(server.url).status == status)
        #expect(server.requests.count == requests)
        #expect(try failure { try http.fetch(server.url) }.reason.contains("HTTP \(status)"))
    }

    @Test(arguments: [("Sat, 09 Mar 2024 11:30:00 GMT", 1), ("Sat, 09 Mar 2024 10:30:00 GMT", 3)])
    func aPauseMayBeAskedForByADate(until: String, requests: Int) throws {
        let server = try StandInServer { _ in
            Response(status: 429, headers: ["Date": "Sat, 09 Mar 2024 10:30:00 GMT", "Retry-After": until])
        }
        #expect(try http.get(server.url).status == 429)
        #expect(server.requests.count == requests)
    }

    @Test func afterARedirectTheLastServerIsBlamed() throws {
        let last = try StandInServer { $0.path == "/sound" ? .text("OggS\0") : .webPage(status: 403) }
        let first = try StandInServer { [url = last.url.replacing("127.0.0.1", with: "localhost")] in
            .redirect(to: url + $0.path)
        }
        let library = OpenLibrary(
            settings: Settings(values: ["covers-url": first.url]), pacers: BookPacers(), http: http)
        let failures: [Failure] = [
            try failure { try http.get(first.url + "/sound") }, try failure { try http.start(of: first.url, count: 9) },
            try failure { try http.stream(first.url) { _ in true } }, try failure { try library.cover(.id(1)) },
        ]
        for failure in failures { #expect(failure.reason.hasPrefix("localhost ")) }
    }

    @Test func theCapAppliesAfterInflation() throws {
        let scratch = try Scratch()
        let file = try scratch.write("zeros", bytes: Array(repeating: 0, count: 2 << 20))
        try Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: ["gzip", file.text]).waitUntilExit()
        let packed = try scratch["zeros.gz"].read(limit: small)
        let server = try StandInServer { _ in Response(headers: ["Content-Encoding": "gzip"], body: packed) }
        #expect(try http.get(server.url).body.count == 2 << 20)
        #expect(try failure { try http.get(server.url, limit: small) }.reason.contains("more than 1 MB"))
    }

    @Test func anEndlessRedirectBodyEnds() throws {
        let server = try StandInServer { _ in
            Response(status: 302, headers: ["Location": "/"], body: Response.endless.body, delivery: .endless)
        }
        #expect(try failure { try http.get(server.url) }.reason.contains("malformed"))
    }

    @Test func aMessageHoldsNoPasswordOrQuery() throws {
        let server = try StandInServer { _ in Response(status: 403) }
        let url = server.url.replacing("://", with: "://me:secret@") + "/list?key=secret"
        let message = try failure { try http.fetch(url) }.description
        #expect(message.contains("/list") && !message.contains("secret"))
    }

    @Test func cancellingEndsARequestThatIsWaiting() throws {
        let cancellation = Cancellation()
        let server = try StandInServer { _ in
            cancellation.cancel()
            return .silent
        }
        #expect(try failure { try cancellation.govern { try HTTPClient.eager.get(server.url) } }.kind == .cancelled)
    }
}
