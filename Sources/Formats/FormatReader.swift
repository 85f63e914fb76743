import Support
import TextTools

/// Knows the files of one `Format`, and turns their bytes into drafts.
protocol FormatReader {
    static var limit: SizeLimit { get }

    /// Whether the content is of this format.
    static func recognises(_ start: FileStart) -> Bool

    /// Whether a file that no format recognises is, by its name, meant to be of this one.
    static func claimsName(of start: FileStart) -> Bool

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed
}

/// A format that is text. Its reader is given UTF-8, and what decoding had to guess or lose is reported for it.
protocol TextFormatReader: FormatReader {
    static func declaredEncoding(of bytes: [UInt8]) -> String?

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed
}

extension TextFormatReader {
    static func declaredEncoding(of bytes: [UInt8]) -> String? { nil }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let file = try DecodedFile(bytes, encoding: options.encoding ?? declaredEncoding(of: bytes), from: source)
        var parsed: Parsed = try read(text: file.text, from: source, options: options)
        parsed.notices = file.notices + parsed.notices
        parsed.problems = file.problems + parsed.problems
        return parsed
    }
}

/// What is known of a file before it is read.
struct FileStart {
    private static let sampledLines: Int = 50

    let bytes: [UInt8]
    let name: Path
    /// As UTF-8, without leading space. Only its ASCII can be relied on. Nil for binary data.
    let text: Bytes?

    init(_ start: [UInt8], fileName: String) {
        bytes = Array(start.prefix(Format.startSize))
        name = Path(fileName)
        text = TextDecoding.preview(of: bytes).map { Array($0.utf8).drop(while: \.isSpace) }
    }

    var source: Source { Source(name: name.description, location: .file(name)) }

    /// The first lines that are not blank, trimmed.
    var firstLines: [Bytes] {
        (text ?? []).split(maxSplits: Self.sampledLines, whereSeparator: \.isLineEnd).prefix(Self.sampledLines)
            .map(\.trimmed).filter { !$0.isEmpty }
    }
}
