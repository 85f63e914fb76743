import Database
import LibraryStore
import Model
import Support
import TestSupport

extension TestEPUB {
    /// Four pages. The second has two sections and two printed pages, and the third is only a picture.
    static var tides: TestEPUB {
        TestEPUB(chapters: [
            #"<span epub:type="pagebreak" title="iii"/><h1>Preface</h1><p>Cockles keep the time.</p>"#,
            """
            <span epub:type="pagebreak" title="54"/><h1>Ebb</h1><p>The whelks go out.</p>
            <span epub:type="pagebreak" title="55"/><h2>Slack Water</h2><p>The limpets go nowhere.</p>
            """,
            #"<p><img src="picture.png" alt=""/></p>"#, "<h1>Flood</h1><p>The mussels come in.</p>",
        ])
    }
}

extension ShelfProgram {
    /// Book 1, indexed.
    static func with(_ epub: TestEPUB = .tides) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.json("add", "book", "--file", shelf.scratch.write("tides.epub", bytes: epub.bytes).text)
        return shelf
    }

    /// Book 1, whose main file is a PDF of three pages, and whose EPUB has not been inspected.
    static func withTwoFiles() throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["one", "two", "three"])
        let epub = try shelf.scratch.write("tides.epub", bytes: TestEPUB.tides.bytes)
        try shelf.alter(
            "library.sqlite", "INSERT INTO file (item, format, role, path) VALUES (1, 'epub', 'other', '\(epub.text)')")
        return shelf
    }

    func alter(_ name: String, _ script: String) throws {
        let subject = Connection.Subject("a test's file", ifDamaged: "")
        try Connection(library.appending(name), access: .create, subject: subject).execute(script: script)
    }

    /// With its size and time as they were, so that only opening it shows the harm.
    func spoil(_ file: Path) throws {
        let size = try file.requireStatus().size
        _ = try sh("cp -p \(file) \(file).t && head -c \(size) /dev/zero > \(file) && touch -r \(file).t \(file)")
    }

    /// The first page of the reply.
    func page(_ arguments: String...) throws -> JSON { try json(arguments)["pages"].list.first ?? .null }

    func savedPlace(in format: FileFormat = .epub) throws -> Locator? {
        try Library(LibraryFolder(library)).savedPlace(of: 1, in: format)?.locator
    }
}
