import Support
import TextTools

/// The line of a clipping that says what it is, where and when, in any of a Kindle's languages.
///
///     - Your Highlight on page 4 | Location 52-54 | Added on Monday, June 5, 2023 9:04:06 PM
struct ClippingHeading {
    enum Kind: String {
        case highlight, note, bookmark
    }

    private static let longest: Int = 600
    private static let kinds: [(Kind, Vocabulary)] = [
        (.bookmark, "bookmark lesezeichen signet marcador segnalibro bladwijzer закладка 书签 書籤 ブックマーク 북마크"),
        (.note, "note notiz nota notitie заметка 笔记 筆記 備註 メモ 메모"),
        (
            .highlight,
            """
            highlight clip clipping markierung surlignement subrayado evidenziazione destaque markering выделенный
            выделение 标注 標註 標記 ハイライト 하이라이트
            """
        ),
    ]
    private static let locationWords: Vocabulary = """
        location loc position pos emplacement posición posicion posizione posição posicao locatie positie место месте
        местоположение позиция позиции 位置 위치
        """
    private static let pageWords: Vocabulary = "page seite página pagina страница странице"
    /// These follow their number.
    private static let pageCounters: Vocabulary = "页 頁 ページ 페이지"

    /// Nil in a language that is not known.
    private(set) var kind: Kind?
    private(set) var locations: ClosedRange<Int>?
    /// The first, if it gives a range. It may be Roman.
    private(set) var page: String?
    let date: ClippingDate?
    /// KOReader writes this form too, but in small letters and with the pages of its own layout.
    let isKOReaders: Bool

    init?(_ line: Bytes) {
        guard line.count <= Self.longest, line.first?.equals("-") == true else { return nil }
        let bar: Int? = line.lastIndex { $0.equals("|") }
        date = bar.flatMap { ClippingDate(ClippingToken.all(in: line[$0...])) }
        let tokens: [ClippingToken] = ClippingToken.all(
            in: line[..<(date == nil ? line.endIndex : bar ?? line.endIndex)])
        kind = Self.kinds.first { tokens.contains(where: $0.1.has) }?.0
        if let word = tokens.firstIndex(where: Self.locationWords.has) {
            locations = Self.range(in: tokens[(word + 1)...])
        }
        if let counter = tokens.firstIndex(where: Self.pageCounters.has) {
            let first: String? = tokens[safe: counter - 2] == .dash ? tokens[safe: counter - 3]?.pageLabel : nil
            page = first ?? tokens[safe: counter - 1]?.pageLabel
        } else if let word = tokens.firstIndex(where: Self.pageWords.has) {
            page = tokens[safe: word + 1]?.pageLabel
        }
        isKOReaders =
            locations == nil && ["- Your highlight on", "- Your note on"].contains { line.starts(with: $0.utf8) }
        guard kind != nil || date != nil, date != nil || locations != nil || page != nil else { return nil }
    }

    /// Whether no line of a book or a note would look so.
    var isUnmistakable: Bool { kind != nil && date != nil }

    /// `180-82` ends at 182.
    private static func range(in tokens: ArraySlice<ClippingToken>) -> ClosedRange<Int>? {
        guard let start = tokens.prefix(2).firstIndex(where: { $0.number != nil }), let first = tokens[start].number
        else { return nil }
        guard tokens[safe: start + 1] == .dash, case .digits(let digits)? = tokens[safe: start + 2],
            let last = Int(digits)
        else { return first...first }
        guard last < first else { return first...last }
        let unit: Int = digits.utf8.reduce(1) { unit, _ in unit * 10 }
        let whole: Int = first - first % unit + last
        return first...(unit > first ? first : whole < first ? whole + unit : whole)
    }
}

enum ClippingToken: Equatable {
    /// In lower case.
    case word(String)
    /// At most nine.
    case digits(String)
    case dash, plus

    static func all(in line: Bytes) -> [ClippingToken] {
        let scalars: [Unicode.Scalar] = Array(line.string.lowercased().unicodeScalars)
        func isDigit(_ index: Int) -> Bool { scalars[safe: index].map { ("0"..."9").contains($0) } ?? false }
        func isLetter(_ index: Int) -> Bool {
            guard let scalar = scalars[safe: index] else { return false }
            return scalar.isASCII
                ? ("a"..."z").contains(scalar) : scalar.properties.isAlphabetic || scalar.properties.isGraphemeExtend
        }
        var tokens: [ClippingToken] = []
        var index: Int = 0
        while index < scalars.count {
            var text: String = ""
            if isDigit(index) {
                while isDigit(index) {
                    text.unicodeScalars.append(scalars[index])
                    index += 1
                    let isGroup: Bool = (index + 1...index + 3).allSatisfy(isDigit) && !isDigit(index + 4)
                    if isGroup && [",", "."].contains(scalars[index]) { index += 1 }
                }
                tokens.append(text.utf8.count <= 9 ? .digits(text) : .word(text))
            } else if isLetter(index) {
                while isLetter(index) {
                    text.unicodeScalars.append(scalars[index])
                    index += 1
                }
                tokens.append(.word(text))
            } else {
                if scalars[index] == "+" { tokens.append(.plus) }
                if ["-", "–", "−"].contains(scalars[index]) { tokens.append(.dash) }
                index += 1
            }
        }
        return tokens
    }

    var number: Int? { if case .digits(let digits) = self { Int(digits) } else { nil } }
    var word: String? { if case .word(let word) = self { word } else { nil } }

    fileprivate var pageLabel: String? {
        number.map(String.init) ?? word.flatMap { $0.utf8.allSatisfy("ivxlcdm".utf8.contains) ? $0 : nil }
    }
}

/// The words for one thing, separated by spaces. In a script without spaces they stand inside a token.
struct Vocabulary: ExpressibleByStringLiteral {
    private let whole: Set<String>
    private let inner: [String]

    init(stringLiteral text: String) {
        let words: [String] = text.split(whereSeparator: \.isWhitespace).map(String.init)
        whole = Set(words)
        inner = words.filter(Self.isUnspaced)
    }

    func has(_ token: ClippingToken) -> Bool {
        guard let word = token.word else { return false }
        return whole.contains(word) || (Self.isUnspaced(word) && inner.contains { Self.holds(word, $0) })
    }

    private static func isUnspaced(_ word: String) -> Bool { word.hasByte { $0 >= 0xE3 } }

    private static func holds(_ word: String, _ part: String) -> Bool {
        word.utf8.indices.contains { word.utf8[$0...].starts(with: part.utf8) }
    }
}
