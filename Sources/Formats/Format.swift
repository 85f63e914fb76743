import Support
import TextTools

/// A kind of file that can be imported. A new one takes a case here and a `FormatReader`.
package enum Format: String, CaseIterable, Sendable {
    // In the order in which they are tried.
    case pdf, archive
    case clippings, sidecar, annotations, bookmarks, opf
    case csl, feed, bibtex, m3u, pls, xspf, table, pyradio, lyrics

    /// How much of a file `recognise` looks at.
    package static let startSize: Int = 65_536

    private var reader: any FormatReader.Type {
        switch self {
        case .pdf: PDFRecogniser.self
        case .archive: ArchiveReader.self
        case .csl: CSLReader.self
        case .clippings: ClippingsReader.self
        case .sidecar: SidecarReader.self
        case .annotations: AnnotationsReader.self
        case .bookmarks: BookmarksReader.self
        case .opf: OPFReader.self
        case .feed: FeedReader.self
        case .bibtex: BibTeXReader.self
        case .m3u: M3UReader.self
        case .pls: PLSReader.self
        case .xspf: XSPFReader.self
        case .table: TableReader.self
        case .pyradio: PyradioReader.self
        case .lyrics: LyricsReader.self
        }
    }

    /// Content decides. Failing that the name does, so that a broken file is reported and not passed over.
    package static func recognise(start: [UInt8], fileName: String) -> Format? {
        let start = FileStart(start, fileName: fileName)
        return allCases.first { $0.reader.recognises(start) } ?? allCases.first { $0.reader.claimsName(of: start) }
    }

    package var limit: SizeLimit { reader.limit }

    /// Throws for a file that is past a limit or cannot be decoded. Other faults are `Parsed.problems`.
    package func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions = ParsingOptions()) throws
        -> Parsed
    {
        try limit.check(bytes.count, reading: source.name)
        return try reader.read(bytes, from: source, options: options)
    }
}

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
