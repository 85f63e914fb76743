import Model
import Support
import TextTools

/// Markdown as GitHub reads it. The files that it names are not read.
final class MarkdownEngine: WholeFileEngine {
    static let extractorVersion: Int = 1

    let source: DocumentSource
    let book: FlowBook
    let metadata: BookMetadata
    let notices: [String]
    private let pictures: InlinePictures

    init(_ source: DocumentSource, bytes: [UInt8]) throws(Failure) {
        try Self.requireText(bytes, in: source)
        let front = FrontMatter(TextDecoding.decodeAnyhow(bytes, declared: nil).sanitized)
        let markup = try UnusedNotes.html(of: front.body, in: source)
        let html = try StandaloneHTML(markup, as: .html, of: source)
        var part = html.part
        part.anchors += Self.headingAnchors(in: part)
        var metadata = front.metadata
        metadata.title = metadata.title.nonEmpty ?? part.titleHeading ?? ""
        self.source = source
        self.metadata = metadata
        book = FlowBook(part)
        notices = html.limit.map { [Self.notice(of: $0)] } ?? []
        pictures = html.pictures
    }

    func resource(named name: String) -> [UInt8]? { pictures.bytes(named: name) }

    /// `#high-water` leads to the heading "High water", and `#high-water-1` to the next of that name.
    private static func headingAnchors(in part: FlowPart) -> [(name: String, position: FlowPart.Position)] {
        var counts: [String: Int] = [:]
        return part.headings.map { _, block in
            let title = part.blocks[safe: block]?.text.lowercased() ?? ""
            let name = title.filter { $0.isLetter || $0.isNumber || " _-".contains($0) }.replacing(" ", with: "-")
            defer { counts[name, default: 0] += 1 }
            return (counts[name].map { "\(name)-\($0)" } ?? name, FlowPart.Position(block: block))
        }
    }
}
