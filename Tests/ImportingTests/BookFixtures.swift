import Support
import TestSupport

extension ShelfProgram {
    @discardableResult
    func writeEPUB(
        _ name: String, _ title: String = "Tide Tables", by authors: [String] = ["Ana Vell"], language: String = "en",
        metadata: String = "", chapters: [String] = ["<p>cockles</p>", "<p>mussels</p>"]
    ) throws -> Path {
        var epub = TestEPUB(title, by: authors, chapters: chapters)
        epub.metadata = "<dc:language>\(language)</dc:language>" + metadata
        return try scratch.write(name, bytes: epub.bytes)
    }

    /// The names of each book's files, the main one first, by the order of those names.
    func fileNames() throws -> [[String]] {
        try json("books", "--by", "title")["sections"].list.flatMap { $0["items"].list }
            .map { $0["files"].each("path").map { Path($0).name } }
            .sorted { $0.lexicographicallyPrecedes($1) }
    }

    @discardableResult
    func importFolder(_ flags: String...) throws -> JSON { try json(["import", scratch["in"].text] + flags) }

    func formats(of id: Int) throws -> [String] { try json("show", String(id))["files"].each("format") }

    /// Book 1, as a PDF of three pages and an EPUB of two.
    static func withTwoFormats() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.writePDF("in/tides.pdf", title: "Draft Seven", pages: ["one", "two", "three"])
        try shelf.writeEPUB("in/tides.epub")
        try shelf.importFolder()
        return shelf
    }
}
