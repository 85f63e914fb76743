import Support
import TextTools

/// What the layout asks of the text of a line, and how it tidies that.
extension String {
    /// What stands for a row of dots that leads to a page number.
    static let leader: String = "…"

    var beginsInLowerCase: Bool { unicodeScalars.first?.properties.isLowercase == true }

    func joinsWithoutSpace(to next: String) -> Bool {
        unicodeScalars.last?.isWrittenWithoutSpaces == true && next.unicodeScalars.first?.isWrittenWithoutSpaces == true
    }

    /// Takes out the spaces that poppler sees between the characters of a stretched line of Chinese or Japanese.
    var closingLetterSpacing: String {
        let scalars = Array(unicodeScalars)
        func isSpacing(_ index: Int) -> Bool {
            scalars[index] == " "
                && [index - 1, index + 1].allSatisfy { scalars[safe: $0]?.isWrittenWithoutSpaces == true }
        }
        guard scalars.indices.count(where: isSpacing) * 2 > scalars.count(where: \.isWrittenWithoutSpaces) else {
            return self
        }
        return String(UnicodeScalarView(scalars.indices.filter { !isSpacing($0) }.map { scalars[$0] }))
    }

    /// TeX's spaced ellipsis would be wrapped between its dots.
    var closingEllipses: String {
        var bytes = Array(utf8)
        var index = 0
        while index < bytes.count {
            if bytes[index] == UInt8(ascii: ".") && bytes[index...].starts(with: ". . .".utf8) {
                bytes.replaceSubrange(index..<index + 5, with: "...".utf8)
            }
            index += 1
        }
        return bytes.count == utf8.count ? self : String(decoding: bytes, as: UTF8.self)
    }

    var shorteningLeaders: String {
        let shortestLeader = 6
        let dot = UInt8(ascii: ".")
        guard utf8.count(where: { $0 == dot }) >= shortestLeader else { return self }
        var result: [UInt8] = []
        var rest = Array(utf8)[...]
        while let first = rest.first {
            let run = rest.prefix { $0 == dot || $0 == 0x20 }
            if run.count(where: { $0 == dot }) >= shortestLeader {
                result += ((result.isEmpty ? "" : " ") + Self.leader + (run.count == rest.count ? "" : " ")).utf8
            } else {
                result += run.isEmpty ? [first] : run
            }
            rest = rest.dropFirst(Swift.max(1, run.count))
        }
        return String(decoding: result, as: UTF8.self)
    }
}

extension Unicode.Scalar {
    var isDigit: Bool { ("0"..."9").contains(self) }
    var isOfWord: Bool { isDigit || properties.isAlphabetic }
}
