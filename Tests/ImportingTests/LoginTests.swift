import Support
import TestSupport
import Testing

/// `/ana/…` wants ana:s@lt, and `/bo/…` wants bo:tarry.
private func lockedServer() throws -> StandInServer {
    try StandInServer { request in
        let wanted = request.path.hasPrefix("/bo/") ? "Basic Ym86dGFycnk=" : "Basic YW5hOnNAbHQ="
        guard request.headers["authorization"] == wanted else { return .init(status: 401) }
        if request.path.hasSuffix(".pdf") { return .bytes(TestPDF(title: "Ebb", pages: [request.path]).bytes) }
        return .json([["title": JSON("Ebb \(request.path)"), "pdf_url": "books/ebb.pdf"]])
    }
}

@Suite struct LoginTests {
    @Test(arguments: ["/ana/feed.json", "/ana/ebb.pdf", "/"])
    func aPasswordReachesNoListingOrExport(path: String) throws {
        let server = try lockedServer()
        let shelf = try ShelfProgram()
        try shelf.json("import", server.url.replacing("//", with: "//ana:s%40lt@") + path)
        var texts = [try shelf.json("books").text, try shelf.json("show", "1").text]
        for format in ["json", "csv", "feed"] {
            let file = shelf.scratch["out.\(format)"]
            try shelf.json("export", "--format", format, "--output", file.text)
            texts.append(try file.contents())
        }
        for text in texts { #expect(text.contains(server.url) && !text.contains("s%40lt"), "\(text)") }
        let undone = try shelf.run("undo").output
        #expect(undone.contains("import") && !undone.contains("s%40lt"), "\(undone)")
    }

    @Test func twoAccountsOnOneServerBothFetch() throws {
        let server = try lockedServer()
        let shelf = try ShelfProgram()
        try shelf.json("import", server.url.replacing("//", with: "//ana:s%40lt@") + "/ana/feed.json")
        try shelf.json("import", server.url.replacing("//", with: "//bo:tarry@") + "/bo/feed.json")
        #expect(try shelf.json("fetch", "kind:book", "--all")["items"].each("path").count == 2)
    }

    @Test func withoutItsLoginAFetchSaysWhatToDo() throws {
        let server = try lockedServer()
        let shelf = try ShelfProgram()
        try shelf.json("import", server.url.replacing("//", with: "//ana:s%40lt@") + "/ana/feed.json")
        try shelf.library.appending("logins.json").remove()
        #expect(try shelf.run("fetch", "1").errors.contains("USER:PASSWORD@HOST"))
    }

    @Test func anAddressStoredWithItsPasswordFetchesAndIsCleanedByTheNextImport() throws {
        let server = try lockedServer()
        let signed = server.url.replacing("//", with: "//ana:s%40lt@")
        let shelf = try ShelfProgram()
        let feed: JSON = [["title": "Ebb /ana/feed.json", "pdf_url": JSON(signed + "/ana/books/ebb.pdf")]]
        try shelf.json("import", shelf.scratch.write("feed.json", feed.text).text)
        #expect(try shelf.json("fetch", "1")["items"].each("path").count == 1)
        #expect(try shelf.json("import", signed + "/ana/feed.json").counts == [0, 1, 0])
        #expect(try shelf.json("show", "1")["url"].string == server.url + "/ana/books/ebb.pdf")
    }
}
