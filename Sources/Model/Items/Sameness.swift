import Support
import TextTools

extension Item {
    /// What makes two items of a kind the same: a file's hash, the lyrics, or the address.
    package var contentKey: String? {
        switch content {
        case .book(let book): book.file?.hash
        case .song(let song): song.lyrics.text.isEmpty ? song.audio?.fingerprint : song.lyrics.fingerprint
        case .station, .video: url
        }
    }

    /// The same for items whose titles and creators differ only in case, accents and the creators' order.
    package var workKey: String {
        key(ofCreators: creators.map(\.nameKey))
    }

    /// As `workKey`, by rules that must never change, since stored origins are made of it.
    var originKey: String { key(ofCreators: creators.map(\.folded)) }

    /// `workKey`, for the `nameKey` of each creator.
    package func key(ofCreators names: [String]) -> String {
        String(Digest.of(([title.folded] + names.sorted()).joined(separator: "\n")).prefix(20))
    }

    /// Whether two items that share their lyrics, or their title and authors, are nevertheless two.
    /// - Parameter isFromOneList: A list writes a year or a publisher in one way, so there these tell editions apart too.
    package func isOther(than other: Item, isFromOneList: Bool) -> Bool {
        if kind == .song { return workKey != other.workKey }
        guard kind == .book else { return false }
        let names = ["isbn"] + Self.editionDetails
        return differs(from: other, in: names + (isFromOneList ? ["series", "year", "publisher", "language"] : []))
    }

    /// As `isOther`, for a file. Each format of a book may have an ISBN of its own.
    package func isOtherEdition(than other: Item) -> Bool { differs(from: other, in: Self.editionDetails) }

    /// The same for the short and the long form of its ISBN.
    package var isbnKey: String? { details["isbn"].flatMap(Self.key(ofISBN:)) }

    package static func key(ofISBN text: String) -> String? {
        let digits = text.utf8.filter { $0.isDigit || $0.equals("X") || $0.equals("x") }
        guard digits.count == 10 || digits.count == 13, Set(digits).count > 1 else { return nil }
        return (digits.count == 10 ? "978" : "") + String(decoding: digits.dropLast(), as: UTF8.self)
    }

    /// Whether its title is no more than a file's name, as far as that can be told afterwards.
    package func seemsTitled(after paths: [Path]) -> Bool {
        creators.isEmpty && paths.contains { Words.of($0.bookStem) == Words.of(title) }
    }

    private static let editionDetails: [String] = ["doi", "series_index", "volume", "edition"]

    private func differs(from other: Item, in names: [String]) -> Bool {
        names.contains { name in
            guard let mine = details[name], let theirs = other.details[name] else { return false }
            let type = FieldType(ofDetail: name)
            return type?.key(for: mine) ?? .text(mine.folded) != type?.key(for: theirs) ?? .text(theirs.folded)
        }
    }
}
