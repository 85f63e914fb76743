import Support
import TextTools

/// The rules of the names by which documents cite books, as in `\cite{vell1999salt}` and `[@vell1999salt]`.
package enum CitationKey {
    package static let longest: Int = 200
    /// Of the further keys that lead to one book.
    package static let mostOthers: Int = 100

    /// Whether LaTeX, BibTeX and pandoc all take it.
    package static func isUsable(_ key: String) -> Bool {
        key.utf8.count <= longest && key.utf8.allSatisfy(isAllowed) && key.utf8.contains(where: \.isASCIILetterOrDigit)
    }

    package static func isAllowed(_ byte: UInt8) -> Bool {
        byte.isASCIILetterOrDigit || "_:.-+/&'()[]!?;=".utf8.contains(byte)
    }

    /// Whether it can at least lead to a book, as a key in another script can.
    package static func isFindable(_ key: String) -> Bool {
        !key.isEmpty && key.utf8.count <= longest
            && key.unicodeScalars.allSatisfy { $0.isASCII ? isAllowed(UInt8(ascii: $0)) : $0.properties.isAlphabetic }
    }

    /// As pandoc's Markdown cites it. Only single signs between letters need no braces.
    package static func inMarkdown(_ key: String) -> String {
        let parts = key.utf8.split(omittingEmptySubsequences: false) { ":.-+/&?".utf8.contains($0) }
        let isPlain: Bool = parts.allSatisfy {
            !$0.isEmpty && $0.allSatisfy { $0.isASCIILetterOrDigit || $0.equals("_") }
        }
        return isPlain ? "@" + key : "@{\(key)}"
    }
}

/// The key of a book that is gone. No other book may have it.
package struct RetiredKey: Equatable, Sendable {
    package let key: String
    /// The `Item.workKey` of each title that the book had with it, by which it gets the key back.
    package let works: [String]

    package init(_ key: String, works: [String]) {
        self.key = key
        self.works = works
    }
}
