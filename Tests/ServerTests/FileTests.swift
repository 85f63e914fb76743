import Model
import Support
import TestSupport
import Testing

@testable import ShelfApp

@Suite struct FileTests {
    /// From a JPEG's frame header.
    private func width(_ answer: Answer) throws -> Int {
        try #require(answer.status == 200 && answer.headers["content-type"] == "image/jpeg", "\(answer.text)")
        let start = try #require(answer.body.firstRange(of: [0xFF, 0xC0, 0, 0x11])).lowerBound
        return Int(answer.body[start + 7]) << 8 | Int(answer.body[start + 8])
    }

    private func cached(by shelf: ShelfProgram) throws -> [Path] {
        try shelf.library.appending("cache/covers").children().flatMap { try $0.children() }
    }

    @Test func theServerHasICUBeforeDescriptorsCanRunOut() throws {
        let served = try Served(ShelfProgram())
        #expect(try Path("/proc/\(served.process.id)/maps").contents().contains("libicui18n"))
    }

    @Test func aCoverIsAFirstPageUntilTheBookIsGivenOne() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["low water"])
        let served = try Served(shelf)
        for (asked, given) in [("", 320), ("1", 80), ("161", 320), ("5000", 640)] {
            #expect(try width(served.ask("GET /api/items/1/cover?width=\(asked)")) == given)
        }
        #expect(try cached(by: shelf).count == 3)
        let kept = ["If-None-Match": try #require(served.ask("GET /api/items/1/cover").headers["etag"])]
        #expect(try served.ask("GET /api/items/1/cover", headers: kept).status == 304)
        try shelf.json("edit", "1", "--cover", shelf.scratch.write("dot.png", bytes: TestEPUB.picture).text)
        #expect(try width(served.ask("GET /api/items/1/cover", headers: kept)) == 8)
        #expect(try served.ask("GET /api/items/1/cover?width=0").status == 400)
        #expect(try served.ask("GET /api/items/2/cover").status == 404)
        #expect(try !Path("/proc/\(served.process.id)/maps").contents().contains("libgd"))
    }

    @Test func coversComeFromBooksAndTracksAndAnAbsenceIsRemembered() throws {
        let shelf = try ShelfProgram()
        var epub = TestEPUB("Plain", chapters: ["<p>Low water.</p>"])
        try shelf.json("import", shelf.scratch.write("plain.epub", bytes: epub.bytes).text)
        (epub.title, epub.hasCover) = ("Covered", true)
        try shelf.json("import", shelf.scratch.write("covered.epub", bytes: epub.bytes).text)
        var track = TestTrack("Salt Road", by: "The Paper Lanterns")
        track.frames.append(("APIC", [0] + Array("image/png\0".utf8) + [3, 0] + TestEPUB.picture))
        try shelf.json("import", shelf.scratch.write("salt.mp3", bytes: track.mp3).text)
        let served = try Served(shelf)
        #expect(try served.ask("GET /api/items/1/cover").status == 404)
        #expect(try cached(by: shelf).map(\.fileExtension) == ["none"])
        #expect(
            try width(served.ask("GET /api/items/2/cover")) == 8 && width(served.ask("GET /api/items/3/cover")) == 8)
        let feed = try served.ask("GET /opds/newest").text
        #expect(feed.contains("/books/2/cover.jpg") && !feed.contains("/books/1/cover.jpg"))
        #expect(try served.ask("GET /api/items/3/files/mp3").headers["content-type"] == "audio/mpeg")
    }

    @Test func aSpeckIsNoCover() throws {
        var epub = TestEPUB(chapters: ["<p>Low water.</p>"])
        epub.hasCover = true
        var zip = epub.zip
        zip.files[zip.files.count - 1] = ("OPS/picture.png", TestEPUB.speck)
        let served = try Served(ShelfProgram())
        #expect(try served.upload(zip.bytes, named: "tides.epub").status == 201)
        #expect(try served.ask("GET /api/items/1/cover").status == 404)
        let feed = try served.ask("GET /opds/newest").text
        #expect(feed.contains("Tide Tables") && !feed.contains(".jpg"))
    }

    @Test func aDamagedPictureGivesWayToTheFirstPage() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["low water"])
        let half = try shelf.scratch.write("half.png", bytes: Array(TestEPUB.picture.prefix(40)))
        try shelf.json("edit", "1", "--cover", half.text)
        #expect(try width(Served(shelf).ask("GET /api/items/1/cover")) == 320)
    }

    @Test func theCacheKeepsToItsRoomAndDistrustsHalfAFile() throws {
        let scratch = try Scratch()
        let cache = CoverCache(folder: LibraryFolder(scratch.path), bytesPerFolder: 30_000)
        let picture = [UInt8](repeating: 7, count: 9000) + [0xFF, 0xD9]
        for number in 1...9 { try cache.keep(picture, for: "aa\(number)", width: 80) }
        #expect(try scratch["cache/covers/aa"].children().count == 3)
        #expect(cache.entry(for: "aa9", width: 80) == .picture(picture) && cache.entry(for: "aa9", width: 160) == nil)
        try cache.keep(picture.dropLast(), for: "bb1", width: 80)
        try cache.keep(nil, for: "bb2", width: 80)
        #expect(cache.entry(for: "bb1", width: 80) == nil && cache.entry(for: "bb2", width: 160) == .absence)
    }

    @Test func aDownloadIsTheFileItselfUnderASafeName() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.importBook("Tide Tables", author: "Ana Vell", pages: ["low water"])
        try shelf.json("edit", "1", "--title", #"Été "1/2"; 5%"#)
        let (served, bytes) = (try Served(shelf), try file.read(limit: .book))
        let whole = try served.ask("GET /api/items/1/files/pdf")
        #expect(whole.body == bytes && whole.headers["content-type"] == "application/pdf")
        #expect(
            whole.headers["content-disposition"]
                == #"attachment; filename="Ana Vell - %C3%89t%C3%A9 _1_2_%3B 5%25.pdf"; "#
                + "filename*=UTF-8''Ana%20Vell%20-%20%C3%89t%C3%A9%20_1_2_%3B%205%25.pdf")
        let part = try served.ask("GET /opds/books/1/files/1.pdf", headers: ["Range": "bytes=5-9"])
        #expect(part.status == 206 && part.body == Array(bytes[5...9]))
        for address in ["1/files/epub", "1/files/..", "2/files/pdf", "x/files/pdf"] {
            #expect(try served.ask("GET /api/items/" + address).status == 404)
        }
        try file.remove()
        #expect(try served.ask("GET /api/items/1/files/pdf").json["error"].string?.contains("is missing") == true)
    }

    @Test func aBookInHTMLNeverRunsAsAPage() throws {
        let shelf = try ShelfProgram()
        let page = try shelf.scratch.write("log.html", "<title>Log</title><p>Low water.</p><script>alert(1)</script>")
        try shelf.json("import", "--documents", page.text)
        let headers = try Served(shelf).ask("GET /api/items/1/files/html").headers
        #expect(headers["content-disposition"]?.hasPrefix("attachment;") == true)
        #expect(
            headers["content-security-policy"] == "default-src 'none'; frame-ancestors 'none'; sandbox allow-downloads")
        #expect(headers["x-content-type-options"] == "nosniff")
    }
}
