import Database
import LibraryTestSupport
import Support
import TestSupport
import Testing

extension Served {
    static let koreader = [
        "Accept": "application/vnd.koreader.v1+json", "x-auth-user": "anyone",
        "x-auth-key": KOReaderID.of(text: password),
    ]

    @discardableResult
    fileprivate func put(_ body: JSON) throws -> Answer {
        try send("PUT /kosync/syncs/progress", headers: Self.koreader, body: Array(body.text.utf8))
    }

    /// Returns the record as it should come back.
    @discardableResult
    fileprivate func push(_ document: String, _ progress: String, _ percentage: Double) throws -> String {
        let record: JSON = [
            "document": JSON(document), "progress": JSON(progress), "percentage": JSON(percentage),
            "device": "Kobo <é>",
            "device_id": "K1",
        ]
        let answer = try put(record.adding(["metadata": ["title": "Ignored"]]))
        #expect(answer.status == 200 && answer.json["document"].string == document)
        return record.adding(["timestamp": answer.json["timestamp"]]).text
    }

    fileprivate func pull(_ document: String) throws -> JSON {
        let answer = try send("GET /kosync/syncs/progress/\(document)", headers: Self.koreader)
        #expect(answer.status == 200)
        return answer.json
    }
}

extension ShelfProgram {
    fileprivate func rows(_ sql: SQL) throws -> [Int] {
        try Connection(folder.catalogue, access: .readOnly, subject: testFile).ints(sql)
    }

    /// A machine under load may leave a record to the background.
    fileprivate func waitUntilSettled(line: Int = #line) throws {
        try waitUntil(line: line) { try rows("SELECT 1 FROM sync_record WHERE part IS NULL").isEmpty }
    }

    fileprivate func continuedPage() throws -> Int? { try json("continue")["pages"].list.first?["page"].int }
}

@Suite struct SyncTests {
    private let shelf: ShelfProgram
    private let leaves = (1...10).map { "Leaf \($0)" }

    init() throws { shelf = try ShelfProgram() }

    /// Five paragraphs fill a page.
    private func moor(_ title: String = "Moor: A Walk") -> TestEPUB {
        let filler = String(repeating: "The tide went out, and then it thought better of it. ", count: 8)
        return TestEPUB(
            title, by: ["Ana Vell", "Bo Renn"],
            chapters: (1...3).map { chapter in
                "<div>" + (1...20).map { "<p>Mark\(chapter)x\($0) \(filler)</p>\n" }.joined() + "</div>"
            })
    }

    private func bring(_ name: String, _ bytes: [UInt8]) throws -> String {
        let file = try shelf.scratch.write("books/\(name)", bytes: bytes)
        try shelf.json("import", file.text)
        return try KOReaderID.of(file: file)
    }

    @Test func anyNameGoesWithThePasswordAndErrorsAreKOReaders() throws {
        let served = try Served(shelf)
        func register(_ password: String) throws -> Answer {
            let body: JSON = ["username": "ana", "password": JSON(KOReaderID.of(text: password))]
            return try served.send("POST /kosync/users/create", body: Array(body.text.utf8))
        }
        #expect(try served.send("GET /kosync/healthcheck").json["state"] == "OK")
        #expect(try served.send("GET /kosync/users/auth", headers: Served.koreader).json["authorized"] == "OK")
        let (right, wrong) = (try register(Served.password), try register("other"))
        #expect(right.status == 201 && right.json["username"] == "ana")
        #expect(wrong.status == 402 && wrong.json["code"].int == 2005 && wrong.text.contains("serve-password"))
        for line in ["GET /kosync/users/auth", "GET /kosync/syncs/progress/a", "PUT /kosync/syncs/progress"] {
            for headers in [[:], Served.basic, ["x-auth-user": "ana", "x-auth-key": Served.password]] {
                let answer = try served.send(line, headers: headers)
                #expect(answer.status == 401 && answer.json["code"].int == 2001 && answer.json["message"].string != nil)
            }
        }
        #expect(try served.send("GET /api/holdings", headers: Served.koreader).status == 401)
        let sound: JSON = ["document": "a", "progress": "1", "percentage": JSON(0.5), "device": "Kobo"]
        let long = JSON(String(repeating: "x", count: 2001))
        let faults: [(JSON, Int)] = [
            (["document": ""], 2004), (["progress": .null], 2003), (["percentage": "half"], 2003),
            (["progress": long], 2003), (["device": long], 2003),
        ]
        for (fault, code) in faults {
            let answer = try served.put(sound.adding(fault))
            #expect(answer.status == 403 && answer.json["code"].int == code)
        }
        #expect(try served.put("text").json["code"].int == 2003 && served.pull("a").text == "{}")
    }

    @Test func whatIsRefusedAtTheDoorIsInKOReadersFormToo() throws {
        let served = try Served(shelf)
        let large = Served.koreader.merging(["Content-Length": "1048577"]) { $1 }
        let cases: [(line: String, headers: [String: String], status: Int, code: Int, words: String)] = [
            ("PUT /kosync/syncs/progress", large, 413, 2000, "1 MB"),
            ("POST /kosync/users/create", large, 413, 2000, "1 MB"),
            ("DELETE /kosync/syncs/progress", Served.koreader, 405, 2000, "PUT"),
            ("GET /kosync/syncs/progress/a/b", Served.koreader, 404, 2000, "nothing"),
            ("GET /kosync/nothing", [:], 404, 2000, "nothing"),
            ("GET /users/auth", Served.koreader, 401, 2001, "ends in /kosync"),
            ("POST /opds/users/create", Served.koreader, 402, 2005, "ends in /kosync"),
        ]
        for (line, headers, status, code, words) in cases {
            let answer = try served.send(line, headers: headers)
            #expect(answer.status == status && answer.json["code"].int == code, "\(line)")
            #expect(answer.json["message"].string?.contains(words) == true, "\(line)")
        }
    }

    @Test func recordsAreKeptAfterADamagedLibraryIsRestoredUnderTheServer() throws {
        let id = try KOReaderID.of(file: shelf.importBook("Tides", pages: leaves))
        let served = try Served(shelf)
        let unknown = try served.push("unknown", "2", 0.2)
        let snapshot = try shelf.backUp()
        try served.push("unknown", "3", 0.3)
        try shelf.alter(
            """
            CREATE TABLE harm (a); INSERT INTO harm VALUES (NULL); PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = 'CREATE TABLE harm (a NOT NULL)' WHERE name = 'harm'
            """)
        let damaged = shelf.folder.catalogue.status?.identity
        try shelf.json("restore", snapshot.text)
        try #require(shelf.folder.catalogue.status?.identity != damaged)
        #expect(try served.pull("unknown").text == unknown)
        try served.push(id, "7", 0.7)
        try waitUntil { try shelf.rows("SELECT part FROM place") == [7] }
        #expect(try shelf.continuedPage() == 7)
    }

    @Test func aPDFsPageGoesBothWaysAndIsNoStep() throws {
        let id = try KOReaderID.of(file: shelf.importBook("Tides", pages: leaves))
        try shelf.importBook("Ropes", pages: ["One", "Two"])
        try shelf.json("read", "2", "2")
        try shelf.json("fav", "2")
        let served = try Served(shelf)
        #expect(try served.pull(id).text == "{}")
        let record = try served.push(id, "7", 0.7)
        try shelf.waitUntilSettled()
        try shelf.json("undo")
        #expect(
            try shelf.json("show", "2")["favourite"].bool == false && shelf.json("show", "1")["status"] == "reading")
        #expect(try shelf.continuedPage() == 7 && served.pull(id).text == record)
        try shelf.json("next")
        let own = try served.pull(id)
        #expect(own["progress"] == "8" && own["percentage"].double == 0.8 && own["device"] == "Shelf")
        #expect(try #require(own["timestamp"].int) >= #require(JSON(parsing: record)["timestamp"].int))
        try served.push(id, "2", 0.2)
        try shelf.waitUntilSettled()
        #expect(try shelf.continuedPage() == 2)
    }

    @Test func anEPUBsParagraphGoesBothWays() throws {
        let id = try bring("moor.epub", moor().bytes)
        let served = try Served(shelf)
        let record = try served.push(id, "/body/DocFragment[2]/body/div/p[8]/text().42", 0.4512)
        try shelf.waitUntilSettled()
        #expect(try shelf.continuedPage() == 6 && served.pull(id).text == record)
        #expect(try shelf.rows("SELECT start FROM place") == [2 * 432 + 42])
        // As the reader does, which keeps the start of a line.
        try shelf.alter("UPDATE place SET start = 2 * 432")
        #expect(try served.pull(id).text == record)
        try shelf.json("next")
        let own = try served.pull(id)
        #expect(own["progress"] == "/body/DocFragment[2]/body/div/p[11].0" && own["percentage"].double == 0.5)
        // One that the file lacks stays in its chapter, and one that is no pointer has its percentage.
        for (progress, share, page) in [
            ("/body/DocFragment[3]/body/p[2].0", 0.8, 10), ("#_doc_fragment_1_", 0.3, 5), ("31", 0.1, 2),
        ] {
            try served.push(id, progress, share)
            try shelf.waitUntilSettled()
            #expect(try shelf.continuedPage() == page)
        }
    }

    @Test func aDeviceThatCountsOnlyXHTMLIsAnsweredInItsOwnWay() throws {
        var zip = moor().zip
        zip["OPS/book.opf"] = zip["OPS/book.opf"]?.replacing("<spine>", with: #"<spine><itemref idref="picture"/>"#)
        let id = try bring("moor.epub", zip.bytes)
        let served = try Served(shelf)
        for fragment in [2, 3] {
            try served.push(id, "/body/DocFragment[\(fragment)]/body/div/p[8].0", 0.47)
            try shelf.waitUntilSettled()
            #expect(try shelf.continuedPage() == 7)
            try shelf.json("next")
            #expect(try served.pull(id)["progress"].string == "/body/DocFragment[\(fragment)]/body/div/p[11].0")
        }
    }

    @Test func anotherFormatTakesThePercentageAndSendsNoPlace() throws {
        let file = try shelf.scratch.write("moor.html", TestEPUB.document(moor().chapters.joined()))
        try shelf.json("import", "--documents", file.text)
        let (served, id) = (try Served(shelf), try KOReaderID.of(file: file))
        try shelf.json("read", "1", "2")
        #expect(try served.pull(id).text == "{}")
        let record = try served.push(id, "/html/body/div[2]/p[12]/text().0", 0.52)
        try shelf.waitUntilSettled()
        #expect(try shelf.continuedPage() == 7)
        try shelf.json("next")
        #expect(try served.pull(id).text == record)
    }

    @Test func anUnknownDocumentIsKeptAndAppliesWhenItsBookArrives() throws {
        let file = try shelf.writePDF("later/tides.pdf", title: "Tides", pages: leaves)
        let id = try KOReaderID.of(file: file)
        var served: Served? = try Served(shelf)
        let record = try served?.push(id, "4", 0.4)
        try served?.push(KOReaderID.of(text: "moor.epub"), "/body/DocFragment[3]/body/div/p[6].0", 0.75)
        #expect(try served?.pull(id).text == record)
        served = nil
        let snapshot = try shelf.backUp()
        try shelf.alter("DELETE FROM sync_record")
        try shelf.json("restore", snapshot.text)
        try shelf.json("import", file.text)
        #expect(try shelf.continuedPage() == 4)
        try shelf.alter("UPDATE sync_record SET time = time - 60 WHERE item IS NULL")
        _ = try bring("moor.epub", moor().bytes)
        // It was read before the other, so it is not what `continue` opens.
        #expect(try shelf.continuedPage() == 4 && shelf.rows("SELECT part FROM place WHERE item = 2") == [10])
        #expect(try Served(shelf).pull(id).text == record)
    }

    @Test func aRecordThatWaitedDoesNotTakeBackALaterPlace() throws {
        try shelf.importBook("Tides", author: "Ana Vell", pages: leaves)
        let (served, name) = (try Served(shelf), KOReaderID.of(text: "Ana Vell - Low Tides.pdf"))
        try served.push(name, "3", 0.3)
        try shelf.alter("UPDATE sync_record SET time = time - 60")
        try shelf.json("read", "1", "9")
        try shelf.json("edit", "1", "--title", "Low Tides")
        try shelf.waitUntilSettled()
        #expect(try shelf.continuedPage() == 9 && served.pull(name)["progress"] == "9")
    }

    @Test func onlyTheNewestUnknownRecordsAreKept() throws {
        let id = try KOReaderID.of(file: shelf.importBook("Tides", pages: leaves))
        let served = try Served(shelf)
        try served.push(id, "7", 0.7)
        try shelf.waitUntilSettled()
        try shelf.alter(
            """
            UPDATE sync_record SET time = 0;
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
            INSERT INTO sync_record (document, progress, percentage, device, device_id, time, only_xhtml)
            SELECT 'd' || i, '1', 0, 'Kobo', 'K1', i, 0 FROM n
            """)
        try served.push("new", "1", 0.1)
        try waitUntil { try served.pull("d1").text == "{}" }
        #expect(try ["d2", "new", id].map { try served.pull($0)["progress"].string } == ["1", "1", "7"])
    }

    @Test func aFileIsKnownByItsNamesAndItsEarlierID() throws {
        let earlier = try bring("moor.epub", moor().bytes)
        var changed = moor()
        changed.metadata += "<dc:publisher>Gull Press</dc:publisher>"
        let present = try bring("moor.epub", changed.bytes)
        _ = try bring("a/book.pdf", TestPDF(title: "Tides", pages: leaves).bytes)
        _ = try bring("b/book.pdf", TestPDF(title: "Ropes", pages: leaves + ["More"]).bytes)
        try shelf.json("read", "tides", "3")
        try shelf.json("read", "1", "6")
        let served = try Served(shelf)
        let documents =
            [earlier, present] + ["moor.epub", "Ana Vell & Bo Renn - Moor_ A Walk.epub"].map(KOReaderID.of(text:))
        #expect(earlier != present)
        for document in documents {
            try waitUntil { try served.pull(document)["progress"] == "/body/DocFragment[2]/body/div/p[6].0" }
        }
        for (number, document) in documents.enumerated() {
            try served.push(document, "/body/DocFragment[1]/body/div/p[\(number * 5 + 1)].0", Double(number) / 12)
            try shelf.waitUntilSettled()
            #expect(try shelf.continuedPage() == number + 1)
        }
        let shared = KOReaderID.of(text: "book.pdf")
        #expect(try served.pull(shared).text == "{}")
        try served.push(shared, "5", 0.5)
        #expect(try shelf.rows("SELECT part FROM place WHERE format = 'pdf'") == [3])
    }

    @Test func idsThatAnOlderShelfLeftOutAreWorkedOut() throws {
        let ids = try ["Tides", "Ropes"].map { try KOReaderID.of(file: shelf.importBook($0, pages: leaves + [$0])) }
        try shelf.json("read", "1", "3")
        try shelf.alter("DELETE FROM koreader_id")
        let served = try Served(shelf)
        try waitUntil { try served.pull(ids[0])["progress"] == "3" }
        try served.push(ids[1], "5", 0.45)
        try shelf.waitUntilSettled()
        #expect(try shelf.continuedPage() == 5)
    }

    @Test func noRequestWaitsForAWriterAndNothingIsLost() throws {
        let id = try KOReaderID.of(file: shelf.importBook("Tides", pages: leaves))
        let served = try Served(shelf)
        let writer = try Connection(shelf.folder.catalogue, access: .create, subject: testFile)
        try writer.execute(script: "BEGIN IMMEDIATE")
        let records = [try served.push(id, "7", 0.7), try served.push("unknown", "2", 0.2)]
        #expect(try [id, "unknown"].map { try served.pull($0).text } == records)
        try waitUntil { try shelf.json("show", "1")["position"].int == 7 }
        try shelf.json("next")
        #expect(try served.pull(id)["progress"] == "8")
        try writer.execute(script: "ROLLBACK")
        try waitUntil { try shelf.folder.pending.children().isEmpty }
        #expect(try shelf.rows("SELECT part FROM place") == [8] && served.pull("unknown").text == records[1])
    }

    @Test func aSidecarsPlaceIsItsParagraphToo() throws {
        _ = try bring("moor.epub", moor().bytes)
        let sidecar = try shelf.scratch.write(
            "books/moor.sdr/metadata.epub.lua",
            """
            -- moor
            return { ["last_xpointer"] = "/body/DocFragment[2]/body/div/p[8]/text().0", ["percent_finished"] = 0.35,
                ["doc_path"] = "/mnt/moor.epub", ["annotations"] = {} }
            """)
        try shelf.json("import", sidecar.text)
        #expect(try shelf.continuedPage() == 6 && shelf.rows("SELECT start FROM place") == [2 * 432])
    }
}
