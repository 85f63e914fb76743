import LibraryStore
import Model
import Support
import TextTools

/// One page of a long row of books or names. How long the row is stays unknown, since counting it would cost most.
package struct FeedPage<Entry> {
    package let entries: [Entry]
    /// From 1.
    package let number: Int
    package let hasMore: Bool
}

/// The library's books page by page, for reading apps. A page is given by its number, or as nil for the last.
package struct FeedUseCases {
    package enum Index: String, CaseIterable, Sendable { case authors, series, tags, lists }

    package enum Books: Sendable {
        case reading, favourites, newest, titles
        case named(String, in: Index)
        case found(by: [Query.Argument])
    }

    package struct Name {
        package let text: String
        /// It stops one past `mostCounted`. Nil for a list.
        package let bookCount: Int?
    }

    private static let pageSize: Int = 30
    package static let mostCounted: Int = 1000
    /// More names than this are parted by their first letters.
    private static let mostUnparted: Int = 150

    let session: Session

    package func page(_ number: Int?, of books: Books) throws -> FeedPage<(book: Item, hasCover: Bool)> {
        let library: Library = try session.library
        return try library.snapshot {
            try Self.page(number) {
                try first($0, of: books, in: library)
            } loading: {
                try library.items($0).map { ($0, try library.isKnownToHaveCover($0)) }
            }
        }
    }

    /// - Parameter initial: One of `initials`, or nil for all names.
    package func page(_ number: Int?, of index: Index, under initial: String?) throws -> FeedPage<Name> {
        let library: Library = try session.library
        let part: NameInitial? = NameInitial.all.first { $0.title == initial }
        return try library.snapshot {
            try Self.page(number) {
                try initial != nil && part == nil ? [] : first($0, of: index, under: part, in: library)
            } loading: { names in
                guard index == .authors || index == .tags else { return Array(names) }
                return try names.map {
                    let count: Int = try library.bookCount(
                        labelled: $0.text, as: index == .tags ? .tag : .author, upTo: Self.mostCounted + 1)
                    return Name(text: $0.text, bookCount: count)
                }
            }
        }
    }

    /// Those that any name begins with. Nil if the names are few enough to page through.
    package func initials(of index: Index) throws -> [String]? {
        let library: Library = try session.library
        guard index != .lists,
            try first(Self.mostUnparted + 1, of: index, under: nil, in: library).count > Self.mostUnparted
        else { return nil }
        return try NameInitial.all.filter { try !first(1, of: index, under: $0, in: library).isEmpty }.map(\.title)
    }

    private static func page<Key, Entry>(
        _ number: Int?, first: (Int) throws -> [Key], loading load: (ArraySlice<Key>) throws -> [Entry]
    ) throws -> FeedPage<Entry> {
        let keys: [Key] = try first(number.map { $0 * pageSize + 1 } ?? .max)
        let number: Int = number ?? max(1, (keys.count + pageSize - 1) / pageSize)
        let rest: ArraySlice<Key> = keys.dropFirst((number - 1) * pageSize)
        return FeedPage(entries: try load(rest.prefix(pageSize)), number: number, hasMore: rest.count > pageSize)
    }

    private func first(_ count: Int, of books: Books, in library: Library) throws -> [Int] {
        switch books {
        case .reading: try library.booksBeingRead(limit: count)
        case .favourites: try library.favourites(of: .book, limit: count)
        case .newest: try library.newest(of: .book, limit: count)
        case .titles: try library.booksByTitle(count)
        case .named(let name, .authors): try library.books(count, labelled: name, as: .author)
        case .named(let name, .tags): try library.books(count, labelled: name, as: .tag)
        case .named(let name, .series): try library.books(count, inSeries: name)
        case .named(let name, .lists): try library.books(count, inList: name)
        case .found(let words): try words.isEmpty ? [] : library.books(count, foundBy: Query(words))
        }
    }

    private func first(_ count: Int, of index: Index, under initial: NameInitial?, in library: Library) throws -> [Name]
    {
        switch index {
        case .authors, .tags:
            return try library.labelsOfBooks(count, as: index == .tags ? .tag : .author, under: initial)
                .map { Name(text: $0, bookCount: nil) }
        case .series:
            return try library.seriesOfBooks(count, under: initial).map { Name(text: $0.name, bookCount: $0.count) }
        case .lists:
            var names: [Name] = []
            for name in try library.listNames() where names.count < count {
                // A list whose query is past a limit must not hide the others. It says why when it is opened.
                if (try? library.books(1, inList: name)) != [] { names.append(Name(text: name, bookCount: nil)) }
                try Cancellation.check()
            }
            return names
        }
    }
}
