import Model
import TextTools

/// What titles and authors say of two books that share an ISBN or a path. Publishers reuse an ISBN, and templates carry one.
extension Item {
    /// Whether one title is the other, at most with more words such as a subtitle.
    func isTitled(like other: Item) -> Bool { Self.areNested(titleWords, other.titleWords) }

    /// The same, if the further words are set apart as a subtitle is. So a sequel does not pass for the first book.
    func hasMainTitle(of other: Item) -> Bool { mainTitleWords == other.mainTitleWords && isTitled(like: other) }

    /// Whether both name their authors, and have neither a name nor a word of the title in common.
    func isUnrelated(to other: Item) -> Bool {
        guard !creators.isEmpty, !other.creators.isEmpty, !isTitled(like: other) else { return false }
        let names: Set<String> = Set(creators.flatMap(Words.of)).intersection(other.creators.flatMap(Words.of))
        // Initials and articles are in common by chance.
        return !names.contains { $0.utf8.count > 1 }
            && !titleWords.intersection(other.titleWords).contains { $0.utf8.count > 3 }
    }

    /// Whether the titles are alike but for their numbers.
    func isOtherVolume(than other: Item) -> Bool {
        let mine: Set<String> = titleWords.filter(Self.isNumber)
        let theirs: Set<String> = other.titleWords.filter(Self.isNumber)
        return !Self.areNested(mine, theirs)
            && Self.areNested(titleWords.subtracting(mine), other.titleWords.subtracting(theirs))
    }

    private var titleWords: Set<String> { Set(Words.of(title)) }

    private var mainTitleWords: Set<String> {
        let end: String.Index? = [":", " (", " [", " - ", " – ", "—"].compactMap {
            title.firstRange(of: $0)?.lowerBound
        }.min()
        return Set(Words.of(String(title[..<(end ?? title.endIndex)]))).subtracting(["the", "a", "an"])
    }

    private static func isNumber(_ word: String) -> Bool {
        word.allSatisfy(\.isNumber) || word.allSatisfy { "ivx".contains($0) }
    }

    private static func areNested(_ one: Set<String>, _ other: Set<String>) -> Bool {
        one.isSubset(of: other) || other.isSubset(of: one)
    }
}
