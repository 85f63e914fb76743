import Documents
import LibraryStore
import Model
import Search
import Support
import TestSupport

/// A real library and page index in a scratch folder, with real workers.
final class IndexedLibrary {
    let shelf: ShelfProgram
    let library: Library
    let access: IndexAccess

    init() throws {
        shelf = try ShelfProgram()
        library = try Library(LibraryFolder(shelf.library))
        access = IndexAccess(folder: library.folder)
    }

    var searcher: Searcher { Searcher(library: library, index: access.existing) }

    func song(_ title: String, by artist: String = "Ana Vell", _ lyrics: String) throws {
        _ = try library.add(Item(title: title, content: .song(Song(artist: artist, lyrics: Lyrics(text: lyrics)))))
    }

    func results(_ terms: [String], limit: Int = 100) throws -> Searcher.Results {
        try searcher.search(Query(terms.map { Query.Argument($0) }), positions: 0..<limit)
    }

    /// Each hit as `Title` or `Title 12`.
    func hits(_ terms: String...) throws -> [String] {
        try results(terms).hits.map { $0.item.title + ($0.page.map { " \($0)" } ?? "") }
    }

    /// Each near hit as `Title` or `Title 12`.
    func near(_ line: String) throws -> [String] {
        try results(ShellWords.split(line)).near.map { $0.item.title + ($0.page.map { " \($0)" } ?? "") }
    }

    /// A book with a page for each piece of HTML.
    func book(_ title: String, _ pages: [String]) throws {
        let file = try shelf.scratch.write(
            "\(UInt32.random(in: 0 ... .max)).epub", bytes: TestEPUB(chapters: pages).bytes)
        try shelf.json("add", "book", "--title", title, "--file", file.text)
    }

    func index(with pool: DocumentPool, retrying: Bool = false, progress: Progress.Handler = { _ in }) throws
        -> Indexer.Report
    {
        try Indexer(library: library, index: PageIndex(in: library.folder), pool: pool).run(
            retrying: retrying, progress: progress)
    }
}

extension Snippet {
    var marked: [String] { marks.map { String(decoding: Array(text.utf8)[$0], as: UTF8.self) } }
}
