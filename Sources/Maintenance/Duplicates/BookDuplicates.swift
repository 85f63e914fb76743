import LibraryStore
import Model
import Support
import TextTools

/// Books with the same ISBN, the same DOI, or the same title and author.
struct BookDuplicates {
    /// A paper may have hundreds, and two lists of them agree on the first few.
    private static let mostAuthors: Int = 4

    /// What is compared of a book that shares a key with another.
    private final class Profile {
        let title: BookTitle
        let authors: [PersonName]
        let language: String?
        let series: String?
        let seriesIndex: Double?
        let volume: Double?
        let formats: [FileFormat]
        let formatsSplitOff: Set<FileFormat>

        init(_ book: Item, authors: [PersonName], formatsSplitOff: Set<FileFormat>) {
            title = BookTitle(book.title)
            self.authors = authors
            let code: String? = book.language?.code
            language = code.map { FieldType.key(ofLanguage: book.details["language"] ?? $0) }
            series = book.details["series"]?.folded
            seriesIndex = book.details["series_index"].flatMap(FieldType.leadingNumber) ?? title.seriesIndex
            volume = title.volume ?? book.details["volume"].flatMap(FieldType.leadingNumber)
            formats = book.files.map(\.format)
            self.formatsSplitOff = formatsSplitOff
        }

        /// Whether they are two volumes, a book and its translation, or the halves of a split.
        func isApart(from other: Profile) -> Bool {
            differ(language, other.language) || differ(volume, other.volume)
                || (!differ(series, other.series) && differ(volume ?? seriesIndex, other.volume ?? other.seriesIndex))
                || title.isNumbered(otherThan: other.title)
                || (!formatsSplitOff.isDisjoint(with: other.formats)
                    && !other.formatsSplitOff.isDisjoint(with: formats))
        }

        /// Whether a title says `Volume 2` where the other book says nothing of the kind.
        func isPart(of other: Profile) -> Bool {
            title.volume != nil && other.volume == nil && other.seriesIndex == nil
        }

        func sharesAuthor(with other: Profile) -> Bool { authors.contains { other.authors.contains(where: $0.mayBe) } }

        private func differ<Value: Equatable>(_ one: Value?, _ other: Value?) -> Bool {
            one != nil && other != nil && one != other
        }
    }

    let library: Library

    /// - Parameter books: Is given those that had to be loaded, among which are all that are in a cluster.
    func clusters(keeping books: inout [Int: Item]) throws -> Clusters {
        var byISBN: Buckets = Buckets()
        var byDOI: Buckets = Buckets()
        var byTitle: Buckets = Buckets()
        try library.forEachISBN { byISBN.add($0, under: $1) }
        try library.forEachDOI { byDOI.add($0, under: $1) }
        try library.forEachBookTitle { byTitle.add($0, under: Buckets.hash(words: BookTitle($1).main)) }
        let isbns: [[Int]] = byISBN.shared
        let dois: [[Int]] = byDOI.shared
        let titles: [[Int]] = byTitle.shared
        let splits: [Int: Set<FileFormat>] = try library.formatsSplitOff()
        var names: [String: PersonName?] = [:]
        func authors(of book: Item) -> [PersonName] {
            book.creators.prefix(Self.mostAuthors).compactMap { text in
                if let known = names[text] { return known }
                let name: PersonName? = PersonName(text)
                names.updateValue(name, forKey: text)
                return name
            }
        }
        let ids: [Int] = Set((isbns + dois + titles).joined()).sorted()
        var profiles: [Int: Profile] = Dictionary(minimumCapacity: ids.count)
        var byWork: Buckets = Buckets()
        books.reserveCapacity(ids.count)
        try library.forEachItem(ids) { book in
            guard book.kind == .book else { return }
            let profile: Profile = Profile(book, authors: authors(of: book), formatsSplitOff: splits[book.id] ?? [])
            for author in profile.authors {
                byWork.add(book.id, under: Buckets.hash(words: profile.title.main + [author.surname]))
            }
            profiles[book.id] = profile
            books[book.id] = book
        }
        return try clusters(isbns: isbns, dois: dois, titles: byWork.shared, profiles)
    }

    private func clusters(isbns: [[Int]], dois: [[Int]], titles: [[Int]], _ profiles: [Int: Profile]) throws -> Clusters
    {
        func byID(_ test: @escaping (Profile, Profile) -> Bool) -> (Int, Int) -> Bool {
            { one, other in
                guard let one = profiles[one], let other = profiles[other] else { return true }
                return test(one, other)
            }
        }
        let areApart: (Int, Int) -> Bool = byID { $0.isApart(from: $1) }
        let areOtherWorks: (Int, Int) -> Bool = byID { one, other in
            one.isApart(from: other) || one.isPart(of: other) || other.isPart(of: one)
                || (one.title.main == other.title.main && !one.authors.isEmpty && !other.authors.isEmpty
                    && !one.sharesAuthor(with: other))
        }
        var clusters: Clusters = Clusters()
        try clusters.join(within: isbns, because: .isbn, unless: areApart)
        try clusters.join(within: dois, because: .doi, unless: areApart)
        try clusters.join(within: titles.flatMap { narrowed($0, profiles) }, because: .title, unless: areOtherWorks)
        return clusters
    }

    /// Of books with one main title, those that may be the same: first those that agree in all, so that no long series
    /// stands between two copies. `Low Water` may be `Low Water: Salt`, but not if there is a `Low Water: Tin` as well.
    private func narrowed(_ bucket: [Int], _ profiles: [Int: Profile]) -> [[Int]] {
        var exact: Buckets = Buckets()
        var bySubtitle: Buckets = Buckets()
        var subtitles: [[String]] = []
        for id in bucket {
            guard let book = profiles[id] else { continue }
            let subtitle: String = book.title.subtitle.joined(separator: " ")
            subtitles.append(book.title.subtitle)
            guard bucket.count > 2 else { continue }
            exact.add(id, under: "\(subtitle)\n\(book.volume ?? book.seriesIndex ?? 0)\n\(book.language ?? "")")
            bySubtitle.add(id, under: subtitle)
        }
        let longest: [String] = subtitles.max { $0.count < $1.count } ?? []
        return exact.shared + (subtitles.allSatisfy { longest.starts(with: $0) } ? [bucket] : bySubtitle.shared)
    }
}
