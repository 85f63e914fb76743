import Formats
import Model
import Testing

/// One entry with very many parts. Quadratic work on these would take minutes.
@Suite struct CrowdedEntryTests {
    private let count: Int = 30_000

    private func members(_ prefix: String, _ value: String) -> String {
        (0..<count).map { "\"\(prefix)\($0)\":\(value)" }.joined(separator: ",")
    }

    @Test func aStationWithManyGroups() throws {
        let groups = String(repeating: "group-title=\"a\" ", count: count)
        let parsed = try Format.m3u.read("#EXTGRP:c\n#EXTINF:-1,\(groups)group-title=\"b\",Quay\nhttp://a.example/")
        let tags = try #require(parsed.drafts.first).item.tags
        #expect(tags.count == count + 2 && tags.first == "b" && tags.last == "c")
    }

    @Test func aWorkWithManyChecksums() throws {
        let details = members("d", "null") + #","kept":"yes","edited":"no""#
        let was = members("w", "1") + #",".edited":"0""#
        let parsed = try Format.csl.read(
            #"{"id":"a","title":"Salt","custom":{"shelf":{"details":{\#(details)},"was":{\#(was)}}}}"#)
        #expect(parsed.drafts.map(\.item.details) == [["kept": "yes"]])
    }

    @Test func aLargeHighlightWithManyOlderVersions() throws {
        let latest = #"{"timestamp":"2024-03-09T10:30:00Z","type":"highlight","uuid":"a","highlighted_text":"salt","#
        let older = String(repeating: #",{"type":"highlight","uuid":"a"}"#, count: count)
        let parsed = try Format.annotations.read("[\(latest)\(members("m", "1"))}\(older)]")
        #expect(parsed.notes.flatMap(\.entries).map(\.passage) == ["salt"])
    }
}
