import Support
import TextTools

extension PageText {
    /// What a selection grows by. Each begins the smaller ones too.
    package enum Unit: Comparable, Sendable {
        case letter, word, sentence, paragraph
    }

    /// With the punctuation that clings to it. It may end on the next page.
    package struct Word: Equatable, Sendable {
        /// Its characters that are shown. There is at least one.
        package fileprivate(set) var letters: [Range<TextPoint>]
        /// The largest unit that begins with it.
        package fileprivate(set) var begins: Unit
        /// It stands under a paragraph that goes on overleaf.
        package let isFootnote: Bool
    }
}

extension [PageText.Paragraph] {
    /// The words that begin in these, which are a page's. A paragraph that a break cut is judged whole.
    package func words(onPage page: Int, after earlier: Self, before later: Self, arePagesFixed: Bool)
        -> [PageText.Word]
    {
        let opening = PageJoin(from: earlier, to: self, arePagesFixed: arePagesFixed)
        let closing = PageJoin(from: self, to: later, arePagesFixed: arePagesFixed)
        return enumerated().flatMap { number, own -> [PageText.Word] in
            var whole: PageText.Paragraph = own
            if number == 0, let opening {
                whole = earlier[opening.paragraph]
                whole.append(own, as: opening)
            }
            if let closing, number == closing.paragraph, let rest = later.first { whole.append(rest, as: closing) }
            return whole.words(areFootnotes: number > closing?.paragraph ?? .max)
                .filter { $0.letters[0].lowerBound.page == page }
        }
    }
}

extension PageText.Paragraph {
    /// Unicode's rules end a sentence at these, if a capital follows.
    private static let abbreviations: Set<String> = [
        "Mr.", "Mrs.", "Ms.", "Messrs.", "Dr.", "Prof.", "St.", "Mt.", "Capt.", "Col.", "Gen.", "Lt.", "Rev.", "Hon.",
        "Mme.", "Mlle.", "Sr.", "Sra.", "Fig.", "Vol.", "cf.", "vs.", "e.g.", "i.e.", "viz.",
    ]

    fileprivate func words(areFootnotes: Bool) -> [PageText.Word] {
        let shown: [PageText.Glyph] = withoutListMarker.filter { !$0.isInvisible && !$0.look.contains(.aside) }
        let text: [Character] = shown.map(\.character)
        let wordBounds: [Bool]? = text.contains(where: \.isUnspaced) ? Boundaries.ofWords(in: text) : nil
        let sentenceBounds: [Bool]? = kind == .code ? nil : Boundaries.ofSentences(in: text)
        var words: [PageText.Word] = []
        var lastWord: String = ""
        var hasEndedSentence: Bool = false
        var hasEndedCell: Bool = false
        for (index, character) in text.enumerated() {
            hasEndedSentence = hasEndedSentence || sentenceBounds?[index] == true
            hasEndedCell = hasEndedCell || (character == "\t" && kind == .table)
            guard !character.isWhitespace, let point = shown[index].point else { continue }
            let letter = point..<TextPoint(page: point.page, offset: point.offset + character.unicodeScalars.count)
            guard
                words.isEmpty || text[index - 1].isWhitespace
                    || Self.ends(lastWord, before: character, isBound: wordBounds?[index] == true)
            else {
                // Unicode leaves an opening bracket with the sentence before, unless a space parts them.
                if hasEndedSentence && lastWord.allSatisfy(\.isOpening) {
                    words[words.count - 1].begins = max(words[words.count - 1].begins, .sentence)
                    hasEndedSentence = false
                }
                words[words.count - 1].letters.append(letter)
                lastWord.append(character)
                continue
            }
            let isSentence: Bool =
                hasEndedCell || (hasEndedSentence && !character.isLowercase && !Self.isAbbreviation(lastWord))
            // Lines of code, verse and tables are blocks of their own, and only a gap ends their paragraph.
            let first: PageText.Unit =
                followsClosely && [.code, .verse, .table].contains(kind) ? .sentence : .paragraph
            let begins: PageText.Unit = words.isEmpty ? first : isSentence ? .sentence : .word
            words.append(PageText.Word(letters: [letter], begins: begins, isFootnote: areFootnotes))
            (lastWord, hasEndedSentence, hasEndedCell) = (String(character), false, false)
        }
        return words
    }

    private var withoutListMarker: ArraySlice<PageText.Glyph> {
        guard kind == .listItem, let tab = glyphs.firstIndex(where: { $0.character == "\t" }) else {
            return glyphs[...]
        }
        let marker: String = String(glyphs[..<tab].map(\.character))
        return ListMarker.isMarker(marker.unicodeScalars) || ListMarker.isCount(marker) ? glyphs[tab...] : glyphs[...]
    }

    /// Whether a new word begins though no space stands between.
    /// - Parameter isBound: Whether Unicode says so, which counts only where there are no spaces.
    private static func ends(_ word: String, before after: Character, isBound: Bool) -> Bool {
        guard let before = word.last, !before.isOpening, after.isLetter || after.isNumber || after.isOpening else {
            return false
        }
        return (before == "—" && word.contains(where: \.isLetter))
            || (isBound && (before.isUnspaced || after.isUnspaced))
    }

    private static func isAbbreviation(_ word: String) -> Bool {
        let bare: Substring = word.drop { !$0.isLetter }
        let isInitial: Bool = bare.count == 2 && bare.last == "." && bare.first?.isUppercase == true && bare != "I."
        return isInitial || abbreviations.contains(String(bare))
    }
}

extension Character {
    fileprivate var isUnspaced: Bool { unicodeScalars.first?.isWrittenWithoutSpaces == true }

    fileprivate var isOpening: Bool {
        !isLetter && [.openPunctuation, .initialPunctuation].contains(unicodeScalars.first?.properties.generalCategory)
    }
}
