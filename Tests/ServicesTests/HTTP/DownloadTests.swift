import Services
import Support
import TestSupport
import Testing

private let book: [UInt8] = Array("%PDF-1.4\n".utf8) + (0..<50_000).map { UInt8(truncatingIfNeeded: $0 % 251) }

@Suite struct DownloadTests {
    private let scratch: Scratch
    private let limit: SizeLimit = SizeLimit(megabytes: 1, subject: "a test")

    init() throws { scratch = try Scratch() }

    private func job(_ url: String, named name: String = "book") -> Download {
        Download(url: url, partial: scratch[name], limit: limit) { $0.firstRange(of: "%PDF-".utf8) != nil }
    }

    /// Why it failed, or nil.
    private func download(from url: String, with http: HTTPClient = .eager) throws -> String? {
        var results: [Result<Void, Failure>] = []
        try http.download([job(url)], progress: { _, _, _ in }, each: { results.append($1) })
        #expect(results.count == 1)
        return results.first?.failure?.reason
    }

    private func expectOnlyFile(holding bytes: [UInt8], sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(try scratch.path.children().map(\.name) == ["book"], sourceLocation: sourceLocation)
        #expect(try Digest.of(file: scratch["book"]) == Digest.of(bytes), sourceLocation: sourceLocation)
    }

    /// A server whose first download breaks off for good after 20,000 bytes.
    private func interrupted(then handler: @escaping StandInServer.Handler) throws -> StandInServer {
        let server = try StandInServer(inTurn: [
            { Response.file(book, for: $0).cut(after: 20_000) }, { Response.file(book, for: $0).cut(after: 0) },
            handler,
        ])
        #expect(try download(from: server.url)?.contains("cut short") == true)
        #expect(scratch["book"].status?.size == 20_000)
        return server
    }

    @Test func everyJobIsReportedOnceAndProgressAddsUp() throws {
        let server = try StandInServer { $0.path == "/3" ? .webPage(status: 404) : .file(book, for: $0) }
        var failed: [Int: Bool] = [:]
        var last: [Int] = []
        try HTTPClient.eager.download(
            (0..<7).map { job("\(server.url)/\($0)", named: "\($0)") }, progress: { last = [$0, $1, $2] },
            each: { #expect(failed.updateValue($1.failure != nil, forKey: $0) == nil) })
        #expect(failed.count == 7 && Array(failed.filter(\.value).keys) == [3])
        #expect(last == [7, 6 * book.count, 6 * book.count])
        #expect(try scratch.path.children().map(\.name) == ["0", "1", "2", "4", "5", "6"])
    }

    @Test func threeRunAtATimeAndGivingUpKeepsWhatCanResume() throws {
        let server = try StandInServer { request in
            request.path == "/2" ? .file(book, for: request) : Response.file(book, for: request).stalled(after: 2000)
        }
        let jobs = (0..<5).map { job("\(server.url)/\($0)", named: "\($0)") }
        _ = try failure {
            try HTTPClient.eager.download(jobs, progress: { _, _, _ in }, each: { _, _ in throw Failure.cancelled })
        }
        #expect(server.requests.allSatisfy { $0.path < "/3" })
        for name in ["0", "1"] { #expect(scratch[name].exists == scratch[name + ".validator"].exists) }
    }

    @Test func aBrokenTransferResumesAtOnceEvenBehindARedirect() throws {
        let server = try StandInServer { Response.file(book, for: $0).cut(after: 20_000) }
        let front = try StandInServer { [url = server.url] _ in .redirect(to: url) }
        #expect(try download(from: front.url) == nil)
        #expect(server.requests.map { $0.headers["range"] } == [nil, "bytes=20000-", "bytes=40000-"])
        #expect(server.requests.last?.headers["if-range"] != nil)
        try expectOnlyFile(holding: book)
    }

    @Test func aLaterCallResumes() throws {
        let server = try interrupted { .file(book, for: $0) }
        #expect(try download(from: server.url) == nil)
        #expect(server.requests.last?.headers["range"] == "bytes=20000-")
        try expectOnlyFile(holding: book)
    }

    @Test func aChangedFileStartsAgain() throws {
        let edition = book.prefix(9) + book.reversed() as [UInt8]
        let server = try interrupted { .file(edition, for: $0) }
        #expect(try download(from: server.url) == nil)
        try expectOnlyFile(holding: edition)
    }

    @Test func anotherAddressStartsAgain() throws {
        let server = try interrupted { .file(book, for: $0) }
        #expect(try download(from: server.url + "/other") == nil)
        #expect(server.requests.last?.headers["range"] == nil)
        try expectOnlyFile(holding: book)
    }

    @Test(arguments: [
        Response(status: 416), Response(status: 206, headers: ["Content-Range": "bytes 5-6/7"], body: [1, 2]),
        Response(status: 206, headers: ["Content-Range": "bytes 20000-20000/20001", "ETag": "\"new\""], body: [1]),
    ])
    func aRefusedOrWrongRangeStartsAgain(answer: Response) throws {
        let server = try interrupted { $0.headers["range"] == nil ? .file(book, for: $0) : answer }
        #expect(try download(from: server.url) == nil)
        try expectOnlyFile(holding: book)
    }

    @Test func resumingEndsAfterAFewTries() throws {
        let server = try StandInServer { Response.file(book, for: $0).cut(after: 10) }
        #expect(try download(from: server.url)?.contains("cut short") == true)
        #expect(server.requests.count == 6)
    }

    @Test func aBriefFaultIsRetried() throws {
        let server = try StandInServer(inTurn: [{ _ in .webPage(status: 503) }, { _ in .bytes(book) }])
        #expect(try download(from: server.url) == nil)
        try expectOnlyFile(holding: book)
    }

    @Test(
        arguments: [
            (Response.bytes([]), "empty"), (.bytes(book).cut(after: 3000), "cut short"), (.webPage(), "a web page"),
            (.webPage().delivered(.endless), "a web page"), (.bytes(book).delivered(.endless), "more than 1 MB"),
            (Response(body: Array(repeating: 0, count: 2 << 20), delivery: .stalled(after: 9)), "more than 1 MB"),
            (.webPage(status: 500), "HTTP 500"), (Response(status: 416), "wrong part"),
        ] as [(Response, String)])
    func aBadBodyFailsAndLeavesNothing(answer: Response, reason: String) throws {
        let server = try StandInServer { _ in answer }
        #expect(try download(from: server.url)?.contains(reason) == true)
        #expect(try scratch.path.children().isEmpty)
    }

    @Test func aStalledBodyFails() throws {
        let server = try StandInServer { _ in Response.bytes(book).stalled(after: 3000) }
        let reason = try #require(try download(from: server.url, with: .impatient))
        #expect(reason.contains("stopped sending") || reason.contains("in time"))
        #expect(try scratch.path.children().isEmpty)
    }

    @Test func theExpectedStartMayFollowOtherBytes() throws {
        let server = try StandInServer { _ in .bytes(Array(repeating: 0x20, count: 1019) + book) }
        #expect(try download(from: server.url) == nil)
    }

    @Test func twoDownloadsNeverShareAFile() throws {
        let server = try StandInServer { .file(book, for: $0) }
        var kinds: [Int: Failure.Kind] = [:]
        try HTTPClient.eager.download(
            [job(server.url), job(server.url)], progress: { _, _, _ in }, each: { kinds[$0] = $1.failure?.kind })
        #expect(kinds == [1: .locked])
        try expectOnlyFile(holding: book)
    }
}
