import Support
import TextTools

extension Item {
    /// What makes two items of a kind the same: a file's hash, the lyrics, or the address.
    package var contentKey: String? {
        switch content {
        case .book(let book): book.file?.hash
        case .song(let song): song.lyrics.text.isEmpty ? song.audio?.hash : song.lyrics.fingerprint
        case .station, .video: url
        }
    }

    /// The same for items whose titles and creators differ only in case, accents and the creators' order.
    package var workKey: String {
        key(ofCreators: creators.map(\.nameKey))
    }

    /// As `workKey`, by rules that must never change, since stored origins are made of it.
    var originKey: String { key(ofCreators: creators.map(\.folded)) }

    private func key(ofCreators names: [String]) -> String {
        String(Digest.of(([title.folded] + names.sorted()).joined(separator: "\n")).prefix(20))
    }

    /// Whether two items that share their lyrics, or their title and authors, are nevertheless two.
    /// - Parameter isFromOneList: A list writes a year or a publisher in one way, so there these tell editions apart too.
    package func isOther(than other: Item, isFromOneList: Bool) -> Bool {
        if kind == .song { return workKey != other.workKey }
        guard kind == .book else { return false }
        let names = ["isbn", "doi", "series_index", "volume", "edition"]
        return (names + (isFromOneList ? ["series", "year", "publisher", "language"] : [])).contains { name in
            guard let mine = details[name], let theirs = other.details[name] else { return false }
            let type = FieldType(ofDetail: name)
            return type?.key(for: mine) ?? .text(mine.folded) != type?.key(for: theirs) ?? .text(theirs.folded)
        }
    }
}
