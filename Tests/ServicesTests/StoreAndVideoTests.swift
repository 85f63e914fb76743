import Model
import Services
import Support
import TestSupport
import Testing
import TextTools

@Suite struct ITunesTests {
    private let bench: Bench

    init() throws { bench = try Bench() }

    @Test func laterPagesCostNoRequestAndANewSearchDoes() throws {
        let pages = try allPages { try bench.itunes.tracks(matching: "paper lanterns", limit: 1, cursor: $0) }
        #expect(pages.map { $0.map(\.id) } == [[5_000_000_101], [5_000_000_102]])
        #expect(pages.joined().map(\.duration) == [187.43, nil])
        #expect(bench.requests.map { $0.query["limit"] } == ["200"])
        #expect(try bench.itunes.tracks(matching: "paper lanterns", limit: .max).entries.count == 2)
        #expect(bench.requests.count == 2)
    }

    @Test func aDamagedCacheIsAskedForAgain() throws {
        let first = try bench.itunes.tracks(matching: "lanterns", limit: 1)
        for file in try bench.scratch["cache/searches"].children() { try file.replaceQuickly(with: [0x7B]) }
        let second = try bench.itunes.tracks(matching: "lanterns", limit: 1, cursor: first.next)
        #expect(second.entries.map(\.title) == ["Salt Road"])
    }

    @Test func onlySongsAndWebAddressesAreKept() throws {
        let song: JSON = ["wrapperType": "track", "kind": "song", "trackId": .integer(1), "artistName": "A"]
        let results: JSON = [["wrapperType": "collection"], song, song.adding(["trackName": "B", "previewUrl": "/a"])]
        bench.answer(.itunes, with: .json(["results": results]))
        #expect(try bench.itunes.tracks(matching: "a", limit: 9).entries == [Track(id: 1, title: "B", artist: "A")])
    }

    @Test func throttlingIsNotAnEmptyResult() throws {
        bench.answer(.itunes, with: .json(["results": []], status: 403))
        #expect(try failure { try bench.itunes.tracks(matching: "a", limit: 9) }.remedy.contains("Wait a minute"))
    }
}

@Suite struct YouTubeTests {
    private var bench: Bench

    init() throws { bench = try Bench() }

    private func refusal() throws -> String {
        try failure { try bench.youtube.videos(matching: "tin", limit: 9) }.description
    }

    private func stock(videos count: Int) {
        bench.services.update { $0.videos = (0..<count).map { .init(id: "v\($0)", title: "Tin \($0)") } }
    }

    @Test func videosAreDecodedAndTheKeyGoesInAHeader() throws {
        let found = try bench.youtube.videos(matching: "salt", limit: 9).entries
        #expect(found.map(\.item.title) == ["Salt & Tin: the Lanterns' last set"])
        #expect(found.first?.origin == Origin(source: "youtube", key: "aB3_dE6-gH9"))
        #expect(found.first?.item.url == "https://www.youtube.com/watch?v=aB3_dE6-gH9")
        #expect(found.first?.item.picture.url == bench.services.url + "/thumbnails/aB3_dE6-gH9.jpg")
        #expect(found.first?.item.video?.published?.iso8601 == "2021-03-04T05:06:07Z")
        #expect(bench.requests.map(\.query) == [["part": "snippet", "type": "video", "maxResults": "50", "q": "salt"]])
    }

    @Test func pagingCostsOneRequestABatchAndRepeatsNothing() throws {
        stock(videos: 120)
        bench.services.update { $0.videos[70] = $0.videos[0] }
        let pages = try allPages { try bench.youtube.videos(matching: "tin", limit: 20, cursor: $0) }
        #expect(pages.map(\.count) == [20, 20, 20, 20, 20, 19] && bench.requests.count == 3)
    }

    @Test func aSpentQuotaStillGivesWhatIsAtHand() throws {
        stock(videos: 60)
        let first = try bench.youtube.videos(matching: "tin", limit: 40)
        bench.services.update { $0.isQuotaSpent = true }
        let second = try bench.youtube.videos(matching: "tin", limit: 40, cursor: first.next)
        #expect(second.entries.count == 10)
        let third = try failure { try bench.youtube.videos(matching: "tin", limit: 40, cursor: second.next) }
        #expect(third.reason.contains("quota"))
    }

    @Test func emptyPagesWithTokensEnd() throws {
        bench.answer(.youtube, with: .json(["items": [], "nextPageToken": "MORE"]))
        #expect(try bench.youtube.videos(matching: "tin", limit: 9).next == nil && bench.requests.count == 3)
    }

    @Test mutating func eachRefusalHasItsOwnMessageAndIsNotRetried() throws {
        bench.services.update { $0.isQuotaSpent = true }
        #expect(try refusal().contains("quota for today"))
        bench.services.update { $0.isYouTubeSwitchedOn = false }
        #expect(try refusal().contains("not switched on"))
        try bench.settings.set(.youtubeKey, to: "mistyped")
        let message = try refusal()
        #expect(message.contains("not valid") && !message.contains("mistyped"))
        try bench.settings.set(.youtubeKey, to: "")
        #expect(try refusal().contains("config youtube-key KEY"))
        #expect(bench.requests.count == 3)
    }

    @Test(arguments: [("quotaExceeded", "quota", 1), ("rateLimitExceeded", "too many", 3), ("other", "refused", 1)])
    func onlyABriefThrottleIsRetried(cause: String, wording: String, requests: Int) throws {
        bench.answer(.youtube, with: .json(["error": ["errors": [["reason": JSON(cause)]]]], status: 403))
        #expect(try refusal().contains(wording) && bench.requests.count == requests)
    }
}
