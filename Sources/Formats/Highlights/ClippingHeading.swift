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
