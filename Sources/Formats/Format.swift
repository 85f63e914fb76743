import Support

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
