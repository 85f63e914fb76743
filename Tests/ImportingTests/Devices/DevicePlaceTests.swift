import Support
import TestSupport
import Testing

extension ShelfProgram {
    fileprivate func bring(place chapter: Int, _ fraction: Double, age: Int, summary: String = "") throws {
        let more: String = """
            ["last_xpointer"] = "/body/DocFragment[\(chapter)]/body/p[1]/text().0", ["percent_finished"] = \(fraction),
            ["summary"] = { \(summary) },
            """
        let file: Path = try scratch.write("books/low.sdr/metadata.epub.lua", sidecar([], more))
        file.touch(secondsFromNow: -age)
        try json("import", file.text)
    }

    fileprivate func savedPage() throws -> Int? {
        let export: Path = scratch["all.json"]
        try json("export", "--force", "--output", export.text)
        return try JSON(parsing: export.contents())["items"].list.first?["position"]["page"].int
    }
}

@Suite struct DevicePlaceTests {
    @Test func thePlaceLiesInItsChapterAndComesOnlyIfItIsNewer() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        let starts: [Int?] = try [Passage.boats, Passage.salt].map {
            try shelf.json("highlight", "1", "--text", $0)["notes"].list.first?["page"].int
        }
        // By the fraction alone it would still be in the first chapter.
        try shelf.bring(place: 2, 0.25, age: 3000)
        #expect(try shelf.savedPage() == starts[0] && shelf.json("show", "1")["status"] == "reading")
        try shelf.json("read", "1", "2")
        try shelf.bring(place: 3, 0.6, age: 2000)
        #expect(try shelf.savedPage() == 2)
        try shelf.bring(place: 3, 0.62, age: -10)
        #expect(try shelf.savedPage() == starts[1])
        try shelf.json("undo")
        #expect(try shelf.savedPage() == 2)
    }

    @Test func theStatusComesIfItIsNewerAndTheRatingIfThereIsNone() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        try shelf.bring(place: 3, 1, age: 900, summary: #"status = "complete", modified = "2023-06-07", rating = 4"#)
        let details: JSON = try shelf.json("show", "1")["details"]
        #expect(details["status"] == "finished" && details["finished"] == "2023-06-07" && details["rating"] == "4")
        try shelf.json("finish", "1", "--rating", "2")
        try shelf.bring(place: 1, 0, age: 800, summary: #"status = "abandoned", modified = "2023-07-01", rating = 5"#)
        #expect(
            try shelf.json("show", "1")["status"] == "finished" && shelf.json("show", "1")["details"]["rating"] == "2")
    }

    @Test func twoSidecarsOfOneBookDoNotTakeTurns() throws {
        let shelf = try ShelfProgram()
        try shelf.bring(lowWater())
        for (device, fraction, status) in [("a", 0.9, "complete"), ("b", 0.4, "reading")] {
            let more: String = "percent_finished = \(fraction), summary = { status = '\(status)' }"
            try shelf.scratch.write("devices/\(device)/low.sdr/metadata.epub.lua", sidecar([], more))
        }
        let devices: String = shelf.scratch["devices"].text
        #expect(
            try shelf.run("import", devices).output.contains("your place in 1 book and the status or rating of 1 book"))
        #expect(try shelf.run("import", devices).output.hasPrefix("Nothing added.") && shelf.savedPage() ?? 0 > 6)
        #expect(try shelf.json("show", "1")["status"] == "finished")
    }

    @Test func aPDFsSidecarCountsInTheFilesPages() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("tin.pdf", pages: ["cockles", "whelks", "cockles"]).text)
        let text: String = """
            return { ["last_page"] = 2, ["percent_finished"] = 0.66, ["doc_pages"] = 3, ["annotations"] = {
                [1] = { ["datetime"] = "2023-06-05 10:00:00", ["page"] = 1, ["text"] = "in Shore", ["note"] = "start" },
                [2] = { ["datetime"] = "2023-06-05 10:01:00", ["page"] = 3, ["drawer"] = "lighten", ["text"] = "cockles",
                    ["pos0"] = { ["page"] = 3, ["x"] = 72.5, ["y"] = 80 }, ["pos1"] = { ["page"] = 3, ["x"] = 99, ["y"] = 80 } },
            } }
            """
        try shelf.bring("tin.sdr/metadata.pdf.lua", text)
        #expect(try shelf.notes().map { $0["page"].int } == [1, 3] && shelf.savedPage() == 2)
    }
}
