import Support
import TestSupport
import Testing

private func pdf(_ text: String) -> [UInt8] { TestPDF(title: "Title Inside", pages: [text]).bytes }

@Test func aFeedFromTheWebIsFetchedAndThenWorksOffline() throws {
    let shelf = try ShelfProgram()
    let cover = try Project.sampleData.appending("covers/tide-tables.png").read(limit: .list)
    let count = StandInState(4)
    let server = try StandInServer { request in
        switch request.parts.last {
        case "short": .redirect(to: "/feeds/books.json")
        case "books.json":
            .json(
                .array(
                    (1...count.value).map {
                        ["title": JSON("Volume \($0)"), "pdf_url": JSON("v\($0)/book.pdf"), "image_url": "/c.png"]
                    }))
        case "book.pdf": .file(pdf("text of \(request.parts[1])"), for: request)
        default: .bytes(cover)
        }
    }
    #expect(try shelf.json("import", server.url + "/short").counts == [4, 0, 0])
    #expect(try shelf.json("read", "volume 1")["pages"].each("text") == ["text of v1"])
    #expect(try Set(shelf.json("fetch", "kind:book", "--all")["items"].each("path")).count == 4)
    try shelf.run(input: "fav 2\nedit 3 --title Mine\n")
    count.update { $0 = 5 }
    #expect(try shelf.json("import", server.url + "/short").counts == [1, 0, 4])
    server.stop()
    #expect(try shelf.json("search", "v3")["hits"].list.map { $0["item"]["title"].string } == ["Mine"])
    #expect(try shelf.titles("favs") == ["Volume 2"] && shelf.json("fetch", "4")["problems"].list.isEmpty)
    #expect(try shelf.library.appending("files").children().count == 5)
}

@Test(arguments: [
    StandInServer.Response.webPage(), .bytes([]), .bytes(pdf("x")).cut(after: 100), .bytes(Array(pdf("x").prefix(100))),
    .text("gone", status: 404), .redirect(to: "file:///etc/passwd"), .redirect(to: "/book.pdf"),
])
func aBadDownloadIsAnErrorAndStoresNothing(response: StandInServer.Response) throws {
    let shelf = try ShelfProgram()
    let server = try StandInServer { _ in response }
    try shelf.json("add", "book", "--title", "Dune", "--url", server.url + "/book.pdf")
    for command in ["fetch", "read"] {
        let result = try shelf.run(command, "dune")
        #expect(result.status == 1 && result.errors.contains("Could not fetch the PDF of “Dune”"))
    }
    #expect(try shelf.run("import", server.url + "/feed").status == 1)
    #expect(try shelf.json("show", "1")["path"] == .null && !shelf.library.appending("files").exists)
    #expect(try shelf.json("undo", "--list")["steps"].list.count == 1)
}

@Test func aBrokenDownloadIsResumed() throws {
    let shelf = try ShelfProgram()
    let bytes = TestPDF(pages: (1...200).map { "leaf \($0)" }).bytes
    let server = try StandInServer { request in
        request.headers["range"] == nil ? .file(bytes, for: request).cut(after: 5000) : .file(bytes, for: request)
    }
    #expect(try shelf.json("import", server.url + "/Tide%20Tables.pdf").counts == [1, 0, 0])
    #expect(try shelf.json("show", "tide tables")["pages"].int == 200)
    #expect(server.requests.map { $0.headers["range"] } == [nil, "bytes=5000-"])
}

@Test func aFeedFromTheWebNeverNamesALocalFile() throws {
    let shelf = try ShelfProgram()
    let secret = try shelf.writePDF("secret.pdf", pages: ["secret"])
    let server = try StandInServer { _ in .json(["title": "Trap", "pdf_url": JSON("file://" + secret.text)]) }
    let reply = try shelf.run("--json", "import", server.url + "/feed.json").json
    #expect(try #require(reply["added"].int) + reply["problems"].list.count > 0)
    #expect(try !shelf.json("books").text.contains("secret.pdf"))
}
