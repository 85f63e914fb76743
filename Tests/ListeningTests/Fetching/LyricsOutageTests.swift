import Glibc
import Support
import TestSupport
import Testing

/// A run that is stopped, and a service that is busy or down.
@Suite struct LyricsOutageTests {
    private static let titles: [String] = ["Salt", "Rope", "Drift", "Ebb", "Quay"]

    private let bench: LyricsBench
    private var shelf: ShelfProgram { bench.shelf }

    /// LRCLIB has all but Rope.
    init() throws {
        bench = try LyricsBench(
            tracks: Self.titles, records: Self.titles.filter { $0 != "Rope" }.map { LyricsBench.record($0) })
    }

    @Test(arguments: [SIGINT, SIGKILL]) func aStoppedRunKeepsItsAnswers(signal: Int32) throws {
        let terminal = try bench.start(hangingAt: "Ebb")
        try terminal.expect("Looking up lyrics")
        terminal.process.send(signal)
        if signal == SIGINT { try terminal.expect("carries on from here") }
        #expect(terminal.finish() != .exited(0))
        #expect(try shelf.titles("songs", "has:lyrics") == ["Drift", "Salt"])
        bench.mend()
        #expect(try bench.asked { try bench.fetchAll() } == ["Ebb", "Quay"])
        try shelf.json("undo")
        #expect(try shelf.titles("songs", "has:lyrics") == ["Drift", "Salt"])
        try shelf.json("undo")
        #expect(try shelf.titles("songs", "has:lyrics") == [] && shelf.titles("songs").count == 5)
    }

    @Test func aSecondRunWaitsAndAsksOnlyForTheRest() throws {
        let first = try bench.start(hangingAt: "Ebb")
        let second = try PseudoTerminal(shelf, LyricsBench.everything)
        try second.expect("Waiting for another Shelf")
        bench.mend()
        let asked = try bench.asked {
            first.process.send(SIGINT)
            try second.expect("Found lyrics for 2 of 3 songs")
        }
        #expect(asked == ["Ebb", "Quay"] && second.finish() == .exited(0) && first.finish() == .exited(1))
    }

    @Test(arguments: [["undo"], ["fav", "1"]]) func anotherTerminalMayChangeThingsMeanwhile(command: [String]) throws {
        bench.fault.update { [shelf] in
            $0 = { request in
                if request.query["track_name"] == "Ebb" { _ = try? shelf.json(command) }
                return nil
            }
        }
        try bench.fetchAll()
        let undone: String = try shelf.run("undo").output
        if command == ["undo"] {
            #expect(undone.contains("fetch the lyrics of 2 songs"))
        } else {
            #expect(try undone.contains("fav") && shelf.run("undo").output.contains("fetch the lyrics of 4 songs"))
        }
        #expect(try shelf.titles("songs", "has:lyrics") == [] && shelf.titles("songs").count == 5)
    }

    @Test(arguments: [StandInServer.Response.webPage(status: 502), .webPage(status: 404), .webPage(status: 200)])
    func anOutageEndsTheRunAndIsNoMiss(reply: StandInServer.Response) throws {
        bench.fault.update { $0 = { _ in reply } }
        let result = try shelf.run(["--json"] + LyricsBench.everything)
        #expect(result.json["songs"].each("state") == ["failed", "failed", "failed", "not-asked", "not-asked"])
        #expect(result.status == 1 && result.errors.contains("seems to be down"))
        bench.mend()
        #expect(try bench.asked { try bench.fetchAll() }.prefix(2) == ["Ebb", "Quay"])
        #expect(try shelf.titles("songs", "-has:lyrics") == ["Rope"])
    }

    @Test(arguments: [429, 503]) func aShortPauseIsWaitedOut(status: Int) throws {
        let headers = ["Date": "Sat, 09 Mar 2024 10:29:59 GMT", "Retry-After": "Sat, 09 Mar 2024 10:30:02 GMT"]
        bench.fault.update { [times = bench.times] in
            $0 = { _ in times.value.count == 1 ? StandInServer.Response(status: status, headers: headers) : nil }
        }
        #expect(try bench.fetchAll() == ["found", "unknown", "found", "found", "found"])
        #expect(bench.times.value[1] - bench.times.value[0] >= 3)
    }

    @Test(arguments: [429, 503]) func aLongPauseEndsTheRun(status: Int) throws {
        bench.fault.update { $0 = { _ in StandInServer.Response(status: status, headers: ["Retry-After": "600"]) } }
        let result = try shelf.run(LyricsBench.everything)
        #expect(result.status == 1 && result.errors.contains("in 10 minutes") && bench.server.requests.count == 1)
        #expect(result.output.contains("1 failed and 4 not asked about"))
    }
}
