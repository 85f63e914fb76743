import Model
import Support
import TextTools

/// A title and its authors, as far as they tell whether a device and a library mean one book.
struct BookName {
    enum Fit: Comparable {
        /// One of the two names no author.
        case byTitleAlone
        /// Only one of the two has a subtitle, or each has other words in brackets.
        case butForSubtitle
        case whole
    }

    private static let mostAuthors: Int = 12

    let title: BookTitle
    /// The words from its first bracket on. They may tell of a publisher's series, or of another book.
    private let aside: [String]
    private let authors: [PersonName]
    /// The same with the family name first, as some devices and some languages have it.
    private let turnedAuthors: [PersonName]

    init(title: String, authors: [String]) {
        self.title = BookTitle(title)
        aside = Words.of(String(title.drop { !"([（".contains($0) }))
        let names: ArraySlice<String> = authors.prefix(Self.mostAuthors)
        self.authors = names.compactMap(PersonName.init)
        turnedAuthors = names.compactMap { name in
            guard !name.contains(","), let space = name.firstIndex(of: " ") else { return nil }
            return PersonName(name[..<space] + "," + name[space...])
        }
    }

    /// Every way to read what may be a file's name, such as `Ana_Vell_-_Low_Water.epub`.
    static func readings(title: String, authors: [String]) -> [BookName] {
        let isFileName: Bool = FileFormat.named(by: Path(title)) != nil && !title.contains("/")
        let plain: String = (isFileName ? Path(title).bookStem : title).replacing("_", with: " ")
        var names: [BookName] = [title, plain].uniqued().map { BookName(title: $0, authors: authors) }
        let isSlug: Bool = !title.contains(" ")
        let parts: [String] = (isSlug ? title.split(separator: "_") : plain.split(separator: " - ")).map(String.init)
        let halves: [String] = plain.split(separator: " - ").map(String.init)
        for pair in [halves, parts.map { isSlug ? $0.replacing("-", with: " ") : $0 }].uniqued() where pair.count == 2 {
            for (title, author) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let name: BookName = BookName(title: title, authors: [author])
                // Where it names its authors as well, the other half is a subtitle unless it is one of them.
                if names[0].authors.isEmpty || name.sharesAuthor(with: names[0]) { names.append(name) }
            }
        }
        return names
    }

    /// Every word that may be an author's family name.
    var surnames: [String] { (authors + turnedAuthors).map(\.surname) }

    /// Nil if they are two books.
    func fit(_ other: BookName) -> Fit? {
        let mine: BookTitle = title
        let theirs: BookTitle = other.title
        guard mine.key == theirs.key, mine.volume == theirs.volume, !mine.isNumbered(otherThan: theirs),
            mine.seriesIndex ?? theirs.seriesIndex == theirs.seriesIndex ?? mine.seriesIndex,
            mine.subtitle.starts(with: theirs.subtitle) || theirs.subtitle.starts(with: mine.subtitle)
        else { return nil }
        if authors.isEmpty || other.authors.isEmpty { return .byTitleAlone }
        guard sharesAuthor(with: other) else { return nil }
        let isAlike: Bool = mine.subtitle == theirs.subtitle && mine.edition == theirs.edition
        return isAlike && (aside.starts(with: other.aside) || other.aside.starts(with: aside))
            ? .whole : .butForSubtitle
    }

    private func sharesAuthor(with other: BookName) -> Bool {
        (authors + turnedAuthors).contains { other.authors.contains(where: $0.mayBe) }
    }
}

extension [BookName] {
    func fit(_ others: [BookName]) -> BookName.Fit? { flatMap { mine in others.compactMap(mine.fit) }.max() }
}
