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
        let seriesIndex: Numeral?
        let volume: Numeral?
        let formats: [FileFormat]
        let formatsSplitOff: Set<FileFormat>

        init(_ book: Item, authors: [PersonName], formatsSplitOff: Set<FileFormat>) {
            title = BookTitle(book.title)
            self.authors = authors
            let code: String? = book.language?.code
            language = code.map { FieldType.key(ofLanguage: book.details["language"] ?? $0) }
            series = book.details["series"]?.folded
            seriesIndex = book.details["series_index"].flatMap(Self.numeral) ?? title.seriesIndex
            volume = title.volume ?? book.details["volume"].flatMap(Self.numeral)
            formats = book.files.map(\.format)
            self.formatsSplitOff = formatsSplitOff
        }

        /// What tells it from the other volumes of its work.
        var numerals: [Numeral] {
            title.bracketNumerals.filter { !$0.isYear }.nonEmpty ?? (volume ?? seriesIndex).map { [$0] }
                ?? title.bracketNumerals
        }

        /// Whether they are two volumes, a book and its translation, or the halves of a split.
        func isApart(from other: Profile) -> Bool {
            differ(language, other.language) || differ(volume, other.volume)
                || (!differ(series, other.series) && differ(volume ?? seriesIndex, other.volume ?? other.seriesIndex))
                || title.isNumbered(otherThan: other.title) || hasBracket(against: other)
                || other.hasBracket(against: self)
                || (!formatsSplitOff.isDisjoint(with: other.formats)
                    && !other.formatsSplitOff.isDisjoint(with: formats))
        }

        /// Whether a title says `Volume 2` where the other book says nothing of the kind.
        func isPart(of other: Profile) -> Bool {
            title.volume != nil && other.volume == nil && other.seriesIndex == nil
        }

        func sharesAuthor(with other: Profile) -> Bool { authors.contains { other.authors.contains(where: $0.mayBe) } }

        /// Whether it is just `Saga (1)`, and the other is known as the second.
        private func hasBracket(against other: Profile) -> Bool {
            guard !title.bracketNumerals.isEmpty, volume == nil, seriesIndex == nil else { return false }
            let mine: [Numeral] = title.bracketNumerals.filter { !$0.isYear }
            let theirs: [Numeral] = [other.volume, other.seriesIndex].compactMap(\.self)
            return !mine.isEmpty && !theirs.isEmpty
                && !(theirs + other.title.bracketNumerals).contains(where: mine.contains)
        }

        private static func numeral(_ detail: String) -> Numeral? {
            Numeral(word: detail.folded) ?? FieldType.leadingNumber(in: detail).map(Numeral.init)
        }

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
        try library.forEachBookTitle { byTitle.add($0, under: BookTitle($1).key) }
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
            let key: UInt64 = QuickHash.adding(profile.title.key, 0x20)
            for author in profile.authors {
                byWork.add(book.id, under: author.surname.utf8.reduce(key, QuickHash.adding))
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
                || (one.title.key == other.title.key && !one.authors.isEmpty && !other.authors.isEmpty
                    && !one.sharesAuthor(with: other))
        }
        var clusters: Clusters = Clusters()
        clusters.isDistinctive = { profiles[$0]?.numerals.isEmpty == false }
        try clusters.join(within: isbns, because: .isbn, unless: areApart)
        try clusters.join(within: dois, because: .doi, unless: areApart)
        let works: [[Int]] = titles.flatMap { volumes($0, profiles) }.flatMap { narrowed($0, profiles) }
        try clusters.join(within: works, because: .title, unless: areOtherWorks)
        return clusters
    }

    /// `Saga` may be `Saga (1)`, but not if there is a `Saga (2)` as well.
    private func volumes(_ bucket: [Int], _ profiles: [Int: Profile]) -> [[Int]] {
        guard bucket.count > 2 else { return [bucket] }
        let numbered: [[Numeral]] = bucket.compactMap { profiles[$0]?.title.bracketNumerals.nonEmpty }
        guard zip(numbered, numbered.dropFirst()).contains(where: Numeral.differ) else { return [bucket] }
        let volumes: [[Numeral]: [Int]] = Dictionary(grouping: bucket) { profiles[$0]?.numerals ?? [] }
        return volumes.values.filter { $0.count > 1 }.sorted { $0.lexicographicallyPrecedes($1) }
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
            let numbers: String = book.numerals.map { "\($0.value)\($0.letter)" }.joined(separator: " ")
            exact.add(id, under: "\(subtitle)\n\(numbers)\n\(book.language ?? "")")
            bySubtitle.add(id, under: subtitle)
        }
        let longest: [String] = subtitles.max { $0.count < $1.count } ?? []
        return exact.shared + (subtitles.allSatisfy { longest.starts(with: $0) } ? [bucket] : bySubtitle.shared)
    }
}
