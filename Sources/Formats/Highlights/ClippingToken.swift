import Support
import TextTools

/// A word, a number or a sign in a clipping's heading.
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

    var pageLabel: String? {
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
