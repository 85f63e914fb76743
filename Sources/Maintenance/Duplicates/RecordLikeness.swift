import Model
import Support

/// Whether a catalogue's record is of a book, by the rules that find duplicates.
extension BookRecord {
    /// The same title but for case, articles and a subtitle that only one has, the same volume and edition, and the same first author.
    package func isSurely(_ book: Item) -> Bool {
        let mine: BookTitle = BookTitle(fullTitle)
        let theirs: BookTitle = BookTitle(book.title)
        // `Low Water: The Return` is not `Low Water`, so only a subtitle that the record sets apart may be missing.
        let isSubtitleAlike: Bool =
            mine.subtitle == theirs.subtitle || (theirs.subtitle.isEmpty && BookTitle(title ?? "").subtitle.isEmpty)
        guard mine.key == theirs.key, mine.volume == theirs.volume, mine.edition == theirs.edition, isSubtitleAlike,
            !mine.isNumbered(otherThan: theirs),
            let first = book.creators.first.flatMap(PersonName.init)
        else { return false }
        return authors.compactMap(PersonName.init).contains(where: first.mayBe)
    }

    /// Whether both name their authors, and have neither a surname nor a longer word of the title in common.
    package func isUnrelated(to book: Item) -> Bool {
        let mine: Set<String> = Set(authors.compactMap { PersonName($0)?.surname })
        let theirs: Set<String> = Set(book.creators.compactMap { PersonName($0)?.surname })
        guard !mine.isEmpty, !theirs.isEmpty, mine.isDisjoint(with: theirs) else { return false }
        let words: [[String]] = [fullTitle, book.title].map(BookTitle.init).map { $0.main + $0.subtitle }
        return words[0] != words[1] && !Set(words[0]).intersection(words[1]).contains { $0.utf8.count > 3 }
    }
}
