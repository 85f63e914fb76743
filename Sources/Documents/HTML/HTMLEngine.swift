import Markup
import Model
import Support
import TextTools

/// One file of HTML or XHTML. The files that it names are not read.
final class HTMLEngine: WholeFileEngine {
    static let extractorVersion: Int = 1

    let source: DocumentSource
    let book: FlowBook
    let metadata: BookMetadata
    let notices: [String]
    private let pictures: InlinePictures

    init(_ source: DocumentSource, bytes: [UInt8]) throws(Failure) {
        try Self.requireText(bytes, in: source)
        var text: [UInt8] = Array(LooseMarkup.decode(bytes).utf8)
        // Most files are UTF-8 already, and need not be held twice.
        if text == bytes { text = bytes }
        let html = try StandaloneHTML(text, as: .xhtml, of: source)
        var metadata = BookMetadata(html: text)
        metadata.title = Titles.fromMetadata(metadata.title) ?? html.part.titleHeading ?? ""
        self.source = source
        self.metadata = metadata
        book = FlowBook(html.part)
        notices = html.limit.map { [Self.notice(of: $0)] } ?? []
        pictures = html.pictures
    }

    func resource(named name: String) -> [UInt8]? { pictures.bytes(named: name) }
}

extension BookMetadata {
    /// From what stands before the body.
    fileprivate init(html text: [UInt8]) {
        self.init()
        var metas: [String: [String]] = [:]
        var titleStart: Int?
        var scanner = TagScanner(text)
        while let piece = scanner.next(), !["body", "svg"].contains(piece.name) {
            func value(_ name: String) -> String? { piece[name]?.string.decodingHTMLEntities.trimmed.nonEmpty }
            switch (piece.kind, piece.name) {
            case (.start, "html"): language = value("lang") ?? ""
            case (.start, "script") where !piece.isSelfClosing: scanner.skipContent(of: piece.name)
            case (.start, "title"): titleStart = piece.bytes.endIndex
            case (.end, "title") where title.isEmpty:
                title = titleStart.map { text[$0..<piece.bytes.startIndex].string.decodingHTMLEntities } ?? ""
            case (.start, "meta"):
                guard let name = value("name") ?? value("http-equiv"), let content = value("content") else { continue }
                metas[name.lowercased().replacing("dcterms.", with: "dc."), default: []].append(content)
            default: break
            }
        }
        title = metas["dc.title"]?.first ?? title
        authors = metas["author"] ?? metas["dc.creator"] ?? []
        language = language.nonEmpty ?? (metas["dc.language"] ?? metas["content-language"])?.first ?? ""
        description = (metas["description"] ?? metas["dc.description"])?.first ?? ""
        publisher = metas["dc.publisher"]?.first ?? ""
        identifiers = metas["dc.identifier"] ?? []
        subjects = metas["dc.subject"] ?? []
    }
}
