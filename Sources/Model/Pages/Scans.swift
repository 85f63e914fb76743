/// What was read from the picture of a page that has no text of its own.
package struct RecognisedPage: Equatable, Sendable {
    package let number: Int
    /// As tesseract was given them: `eng` or `deu+lat`.
    package let languages: String
    /// Empty if the picture had nothing to add.
    package let text: PageText

    package init(number: Int, languages: String, text: PageText) {
        self.number = number
        self.languages = languages
        self.text = text
    }
}

/// Finds the pages of one file that lack text, among those that are added to it.
package struct TextSurvey {
    /// A page whose stored text is longer has text of its own, and need not be added.
    package static let longestStamp: Int = 600
    /// A page with fewer letters may be a scan with a running head or a stamp on it.
    private static let fewestLettersOfText: Int = 60
    private static let fewestPagesWithStamp: Int = 3
    /// Most books have a few blank pages and plates. With one page in so many, it is a scan.
    private static let pagesPerBarePage: Int = 4

    private let pageCount: Int
    /// By their letters, so that a stamp is the same with any page number in it.
    private var pages: [String: [Int]] = [:]

    package init(pageCount: Int) { self.pageCount = pageCount }

    package mutating func add(page number: Int, _ text: PageText) {
        let letters = Self.letters(of: text.searchable)
        let isPageNumber = letters.count <= 6 && letters.lowercased().allSatisfy("ivx".contains)
        pages[isPageNumber ? "" : letters, default: []].append(number)
    }

    /// The pages with no text, or with only their number or a stamp. Empty unless they make the file a scan.
    package var pagesOfScan: [Int] {
        let bare = pages.filter(isBare).flatMap(\.value).sorted()
        return bare.count * Self.pagesPerBarePage >= pageCount ? bare : []
    }

    /// Those, and any others with so little text that their pictures may have more.
    package var pagesWorthRecognising: [Int] {
        pages.filter { isBare($0.key, $0.value) || $0.key.count < Self.fewestLettersOfText }.flatMap(\.value).sorted()
    }

    /// A page's own text is exact, so it gives way only to clearly more. Its margins are in its picture too.
    package static func isGain(_ recognised: PageText, over own: PageText) -> Bool {
        let had = weight(of: own.searchable + own.margins)
        return weight(of: recognised.searchable) > (had == 0 ? 0 : had + had / 5 + 4)
    }

    /// Its letters, and its digits if they are more than a page's number.
    private static func weight(of text: String) -> Int {
        let digits = text.unicodeScalars.count { $0.properties.numericType == .decimal }
        return letters(of: text).count + (digits > 4 ? digits : 0)
    }

    private func isBare(_ letters: String, _ numbers: [Int]) -> Bool {
        letters.isEmpty || (numbers.count >= Self.fewestPagesWithStamp && numbers.count * 2 > pageCount)
    }

    private static func letters(of text: String) -> String {
        String(String.UnicodeScalarView(text.unicodeScalars.filter(\.properties.isAlphabetic)))
    }
}

extension FileFormat {
    /// Whether pages without text are a lack. In a comic they are not.
    package var mayBeScan: Bool { hasFixedPages && self != .cbz }
}
