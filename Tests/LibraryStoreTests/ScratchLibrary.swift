import LibraryStore
import Model
import Support
import TestSupport

/// A real library in a scratch folder.
final class ScratchLibrary {
    let scratch: Scratch
    let library: Library

    init() throws {
        scratch = try Scratch()
        library = try Library(LibraryFolder(scratch.path))
    }

    @discardableResult
    func book(_ title: String, by authors: [String] = [], tags: [String] = []) throws -> Int {
        try library.add(.book(title, by: authors, tags: tags)).id
    }

    @discardableResult
    func song(_ title: String, by artist: String = "Ana Vell", lyrics: String? = nil) throws -> Int {
        try library.add(.song(title, by: artist, lyrics: lyrics ?? "words of \(title) by \(artist)")).id
    }

    func titles(_ terms: String...) throws -> [String] {
        try library.items(library.ids(matching: Query(terms.map { Query.Argument($0) }))).map(\.title)
    }

    /// Each section as `title: item, item`.
    func outline(_ listing: Listing) throws -> [String] {
        try library.sections(of: listing).map {
            "\($0.title): " + (try library.items($0.ids).map(\.title).joined(separator: ", "))
        }
    }

    func everything() throws -> [Item] { try library.items(library.ids(matching: Query()), withLyrics: true) }

    /// Added, updated and unchanged.
    @discardableResult
    func take(_ drafts: [Draft], from list: String = "list", adding tags: [String] = []) throws -> [Int] {
        let summary = try library.takeIn(as: "import") { transaction in
            for draft in drafts { try transaction.keep(draft, from: list, adding: tags) }
        }
        return [summary.addedCount, summary.updated, summary.unchanged]
    }
}

extension Item {
    static func book(_ title: String, by authors: [String] = [], tags: [String] = []) -> Item {
        Item(title: title, content: .book(Book(authors: authors)), tags: tags)
    }

    static func song(_ title: String, by artist: String, lyrics: String) -> Item {
        Item(title: title, content: .song(Song(artist: artist, lyrics: Lyrics(text: lyrics))))
    }

    static func station(_ title: String, at url: String) -> Item {
        Item(title: title, content: .station(Station(url: url)))
    }
}

/// The kind of failure that `work` throws, or nil if it succeeds.
func failure(_ work: () throws -> Any) -> Failure.Kind? {
    do {
        _ = try work()
        return nil
    } catch {
        return Failure(error).kind
    }
}
