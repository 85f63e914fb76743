import LibraryTestSupport
import Support
import TestSupport
import Testing

/// Each command runs once to its end, and is then killed again and again in a copy of the library that it began with.
@Suite(.serialized) struct CommandCrashTests {
    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    @Test func anUpgrade() throws {
        try shelf.copyFixture("format-1/library")
        try kill("favs")
    }

    @Test func aMerge() throws {
        try shelf.importBook("Tides", author: "Ana Vell", pages: ["Slack water comes at noon.", "Then the ebb."])
        try shelf.json("highlight", "1", "--text", "Slack water", "--note", "calm")
        try shelf.json("read", "1", "2")
        try shelf.json("list", "add", "Sea", "1")
        try shelf.json("add", "book", "--title", "Tides: a guide", "--tag", "sea")
        try shelf.json("fav", "1")
        try kill("merge 2 1")
    }

    @Test func aHighlight() throws {
        try shelf.importBook("Tides", pages: ["Slack water comes at noon.", "Then the ebb."])
        try kill("highlight 1 --text 'the ebb' --note 'see the chart'")
    }

    @Test func importingHighlights() throws {
        let lines = (1...20).map { "Buoy number \($0) rang twice before the ferry left." }
        try shelf.importBook("Tides", author: "Ana Vell", pages: lines)
        let clippings = lines.enumerated().map { place, line in
            "Tides (Ana Vell)\n- Your Highlight on Location \(place + 1)0-\(place + 1)1 | "
                + "Added on Monday, June 5, 2023 9:04:06 PM\n\n\(line)\n==========\n"
        }
        try kill("import '\(shelf.scratch.write("My Clippings.txt", clippings.joined()))'")
    }

    @Test func recognisingAScan() throws {
        let pages = try ["The keeper trimmed the lantern.", "The ferry left at dawn.", "Gulls followed it."].map {
            try TestScan.page(showing: $0)
        }
        try shelf.json("import", shelf.scratch.write("log.pdf", bytes: TestPDF(title: "Log", layout: pages).bytes).text)
        try kill("ocr 1", keepsItsProgress: true) { try shelf.json("search", "gulls")["total"].int == 1 }
    }

    @Test func rescanningAFolder() throws {
        for name in ["kept", "moved", "changed"] {
            _ = try shelf.writePDF("in/\(name).pdf", title: name, pages: [name])
        }
        try shelf.json("watch", shelf.scratch["in"].text)
        try shelf.json("highlight", "moved", "--text", "moved")
        try shelf.scratch["in/moved.pdf"].move(to: shelf.scratch["in/elsewhere.pdf"])
        _ = try shelf.writePDF("in/changed.pdf", title: "changed", pages: ["changed", "and lengthened"])
        _ = try shelf.writePDF("in/new.pdf", title: "new", pages: ["gulls"])
        try kill("rescan") { try shelf.json("search", "gulls")["total"].int == 1 }
    }

    /// - Parameters:
    ///   - keepsItsProgress: Whether some of its new rows may be there without the others.
    ///   - isIndexed: Asked once the command has been run to its end after a kill.
    private func kill(_ command: String, keepsItsProgress: Bool = false, isIndexed: () throws -> Bool = { true }) throws
    {
        var trial = try KillTrial(shelf)
        let before = try trial.rows()
        trial.span = try shelf.run(command, killingAfter: nil).seconds
        let after = try trial.rowsOnceOpened()
        try #require(before != after)
        var landings: [String: Int] = [:]
        while landings.values.reduce(0, +) < KillTrial.share {
            try trial.rewind()
            let (_, hasReplied, _) = try shelf.run(command, killingAfter: trial.nextDelay())
            trial.pace(wasLate: hasReplied)
            // After an upgrade's commit, whoever opens the library first works out the keys that queries compare.
            let found = try trial.rows() == before ? before : trial.rowsOnceOpened()
            let isBetween = keepsItsProgress && found.isSuperset(of: before) && found.isSubset(of: after)
            try #require(
                found == after || !hasReplied && (found == before || isBetween), "\(found.subtracting(before))")
            if hasReplied { continue }
            landings[found == before ? "before" : found == after ? "after" : "within", default: 0] += 1
            if found != after { _ = try shelf.run(command, killingAfter: nil) }
            try #require(trial.rowsOnceOpened() == after)
            try shelf.json("index")
            let isFound = try isIndexed()
            try #require(isFound)
        }
        print("\(command.prefix { $0 != " " }): kills by their place beside the commit: \(landings.sorted(by: <))")
    }
}
