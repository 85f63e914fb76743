import Support
import TextTools

/// Counts a book's tags and paragraphs from chapter to chapter. They take more of its memory than its text does.
struct FlowTally {
    static let mostParagraphs: Int = 2_000_000
    private static let paragraphLimit: CountLimit = CountLimit(mostParagraphs, "paragraphs")
    private static let tagLimit: CountLimit = CountLimit(12_000_000, "tags")

    private let name: String
    private var tags: Int = 0
    private var paragraphs: Int = 0

    init(of source: DocumentSource) { name = source.path.description }

    /// Before it is parsed, which would take many seconds to reach either limit.
    mutating func count(markup: [UInt8]) throws(Failure) {
        var own: Int = 0
        // With no branch and no check for overflow, many bytes are counted at once.
        for byte in markup { own &+= byte == UInt8(ascii: "<") ? 1 : 0 }
        tags += own
        if paragraphs + own > Self.mostParagraphs {
            try Self.paragraphLimit.check(paragraphs + Self.paragraphTags(in: markup), reading: name)
        }
        try Self.tagLimit.check(tags, reading: name)
    }

    /// Styles and preformatted text make paragraphs too, which only parsing shows.
    mutating func count(_ part: FlowPart) throws(Failure) {
        paragraphs += part.blocks.count
        try Self.paragraphLimit.check(paragraphs, reading: name)
    }

    /// `p`, `br`, and FictionBook's `v`.
    private static func paragraphTags(in markup: [UInt8]) -> Int {
        var count: Int = 0
        var index: Int = 0
        while index + 3 < markup.count {
            if markup[index].equals("<") {
                let first: UInt8 = markup[index + 1].lowercased
                let isBreak: Bool = first.equals("b") && markup[index + 2].lowercased.equals("r")
                let next: UInt8 = markup[index + (isBreak ? 3 : 2)]
                if (isBreak || first.equals("p") || first.equals("v")) && !next.isASCIILetterOrDigit { count += 1 }
            }
            index += 1
        }
        return count
    }
}
