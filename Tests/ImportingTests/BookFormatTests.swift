import Support
import TestSupport
import Testing

@Suite struct BookFormatTests {
    @Test(arguments: [[], ["--copy"]])
    func anEPUBBringsItsDetailsAndTagsAndKeepsThem(flags: [String]) throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/a.epub", metadata: "<dc:subject>Sea</dc:subject><dc:publisher>Kerbside</dc:publisher>")
        let line = ["import", shelf.scratch["in"].text] + flags
        #expect(try shelf.json(line).counts == [1, 0, 0] && shelf.json(line).counts == [0, 0, 1])
        let book = try shelf.json("show", "1")
        #expect(book["tags"] == ["Sea"] && book["details"].stringMap == ["language": "en", "publisher": "Kerbside"])
        #expect(book["path"].string?.hasSuffix(".epub") == true && book["added"].string != nil)
        #expect(try shelf.json("search", "mussels")["total"].int == 1 && book["progress"] == .null)
        try shelf.json("read", "1", "2")
        #expect(try shelf.json("show", "1")["progress"].double.map { $0 > 0 && $0 <= 1 } == true)
    }

    @Test func progressIsThePercentageThatIsShown() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writePDF("a.pdf", pages: ["one", "two", "three", "four"]).text)
        for page in 1...4 {
            try shelf.json("read", "1", String(page))
            #expect(try shelf.json("show", "1")["progress"].double == Double(page) / 4)
            #expect(try shelf.run("show", "1").output.contains("(\(25 * page)%)"))
        }
    }

    @Test func progressFollowsAFileThatGetsFewerPages() throws {
        let shelf = try ShelfProgram()
        let file = try shelf.writeEPUB("a.epub", chapters: (1...10).map { "<p>cockles \($0)</p>" })
        try shelf.json("import", file.text)
        try shelf.json("read", "1", "7")
        try shelf.writeEPUB("a.epub", chapters: (1...5).map { "<p>mussels \($0)</p>" })
        try shelf.json("index")
        let book = try shelf.json("show", "1")
        #expect(book["position"].int == 4 && book["progress"].double == 0.8)
        #expect(try shelf.run("show", "1").output.contains("page 4 of 5 (80%)"))
        #expect(try shelf.run("books").output.contains("p. 4 of 5"))
        #expect(try shelf.json("read", "1")["pages"].list.first?["page"].int == 4)
    }

    @Test(arguments: [5, 20])
    func aPageReadInAReplacedFileIsListedAsThatPage(count: Int) throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writeEPUB("a.epub", chapters: (1...10).map { "<p>cockles \($0)</p>" }).text)
        try shelf.writeEPUB("a.epub", chapters: (1...count).map { "<p>mussels \($0)</p>" })
        try shelf.json("read", "1", "3")
        #expect(try shelf.json("show", "1")["position"].int == 3)
        try shelf.json("index")
        #expect(try shelf.run("books").output.contains("p. 3 of \(count)"))
        #expect(try shelf.json("read", "1")["pages"].list.first?["page"].int == 3)
    }

    @Test func aPageBeyondTheOldCountIsShownWithoutIt() throws {
        let shelf = try ShelfProgram()
        try shelf.json("import", shelf.writeEPUB("a.epub", chapters: (1...10).map { "<p>cockles \($0)</p>" }).text)
        try shelf.writeEPUB("a.epub", chapters: (1...20).map { "<p>mussels \($0)</p>" })
        try shelf.json("read", "1", "15")
        #expect(try shelf.run("books").output.contains("p. 15\n"))
        #expect(try shelf.run("show", "1").output.contains("page 15\n"))
    }

    @Test(arguments: ["a.zip", "a.pdf", "a"])
    func aMisnamedEPUBIsReadAsOne(name: String) throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/" + name)
        try shelf.writePDF("in/b.epub", title: "Bees", pages: ["hives"])
        #expect(try shelf.importFolder()["notices"].text.contains("It is a PDF, in spite of its name."))
        #expect(try shelf.formats(of: 1) == ["epub"] && shelf.formats(of: 2) == ["pdf"])
        #expect(try shelf.json("read", "1")["pages"].each("text") == ["cockles"])
    }

    @Test func whatIsNoBookCostsOneMessageThatSaysWhatItIs() throws {
        let shelf = try ShelfProgram()
        try shelf.writeEPUB("in/good.epub")
        try shelf.scratch.write("in/page.epub", "<!DOCTYPE html><p>Sign in")
        try shelf.scratch.write("in/ticket.epub", "<fulfillmentToken/>")
        try shelf.scratch.write("in/URLLink.acsm", "<fulfillmentToken/>")
        try shelf.scratch.write("in/photos.zip", bytes: TestZip(["a.txt": "a"]).bytes)
        let reply = try shelf.run("--json", "import", shelf.scratch["in"].text).json
        let messages = reply["problems"].each("message")
        #expect(
            reply.counts == [1, 0, 0] && reply["passed_over"]["zip"].int == 1 && reply["notices"].text.contains("ACSM"))
        #expect(messages.count == 2 && zip(messages, ["a web page", "ACSM"]).allSatisfy { $0.contains($1) })
        #expect(try shelf.run("import", shelf.scratch["in/photos.zip"].text).errors.contains("but not an EPUB"))
    }

    @Test func textIsABookOnlyOnRequestAndIsThenFollowed() throws {
        let shelf = try ShelfProgram()
        let notes = try shelf.scratch.write("in/notes.md", "# Rope Work\n\ncoils")
        try shelf.scratch.write("in/Ana - Salt.txt", "la la")
        #expect(try shelf.run("import", notes.text).errors.contains("Add --documents"))
        #expect(try shelf.importFolder().counts == [1, 0, 0] && shelf.titles("songs") == ["Salt"])
        #expect(try shelf.importFolder("--documents").counts == [2, 0, 0])
        try shelf.scratch.write("in/notes.md", "# Rope Work\n\nsplices and bends")
        try shelf.json("index")
        #expect(try shelf.json("search", "splices")["total"].int == 1)
    }

    @Test func aBookWithDRMIsCatalogued() throws {
        let shelf = try ShelfProgram()
        var zip = TestEPUB(chapters: ["<p>x</p>"]).zip
        zip["OPS/1.xhtml"] = "\u{1}\u{2}\u{3}"
        zip["META-INF/encryption.xml"] = """
            <encryption><EncryptedData><EncryptionMethod Algorithm="http://www.w3.org/2001/04/xmlenc#aes128-cbc"/>
            <CipherData><CipherReference URI="OPS/1.xhtml"/></CipherData></EncryptedData></encryption>
            """
        try shelf.scratch.write("in/a.epub", bytes: zip.bytes)
        #expect(try shelf.importFolder()["notices"].text.contains("DRM") && shelf.titles("books") == ["Tide Tables"])
        #expect(try shelf.run("show", "1").output.contains("DRM") && shelf.run("read", "1").errors.contains("DRM"))
    }

    @Test func anAddressOrAFeedGivesAnyFormatButText() throws {
        let shelf = try ShelfProgram()
        let server = try StandInServer { request in
            let name = request.parts.last ?? ""
            if name == "feed" {
                return .json([["title": "Bees", "pdf_url": "bees"], ["title": "Notes", "pdf_url": "a.txt"]])
            }
            if name == "a.txt" { return .text("Some words.", status: 200) }
            return .bytes(TestEPUB("Title of \(name)", chapters: ["<p>text of \(name)</p>"]).bytes)
        }
        for name in ["one.epub", "two", "feed"] { try shelf.json("import", "\(server.url)/\(name)") }
        #expect(try shelf.titles("books") == ["Bees", "Notes", "Title of one.epub", "Title of two"])
        let read = try shelf.json("read", "bees")
        #expect(
            read["pages"].each("text") == ["text of bees"] && read["item"]["path"].string?.hasSuffix(".epub") == true)
        #expect(try shelf.run("fetch", "notes").status == 1)
        #expect(try shelf.run("import", server.url + "/a.txt", "--documents").status == 1)
    }
}
