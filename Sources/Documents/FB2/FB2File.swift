import Markup
import Support
import TextTools

/// The three things in a FictionBook, with their tags balanced. After one stray end tag, an XML parser would close
/// the book early and drop the rest.
struct FB2File {
    private enum Region: String {
        case description, body, binary
    }

    /// Those that may be left open, and still are no words in angle brackets.
    private static let elements: Set<String> = paragraphs.union(emptyElements).union([
        "fictionbook", "description", "binary", "title-info", "author", "book-title", "annotation", "section",
        "epigraph", "poem", "stanza", "emphasis", "strikethrough", "date",
    ])
    private static let emptyElements: Set<String> = ["empty-line", "image", "br"]
    private static let paragraphs: Set<String> = ["p", "v", "subtitle", "text-author"]
    private static let deepest: Int = 200

    /// Well-formed UTF-8.
    private(set) var description: [UInt8] = []
    /// The same, with one element around them all. Empty if there is none.
    private(set) var bodies: [UInt8] = []
    /// In Base64, by their ids.
    private(set) var binaries: [String: [UInt8]] = [:]
    /// Whether it ends in the middle of its text.
    private(set) var isCutShort: Bool = false

    private var region: Region?
    private var writer: TagWriter = TagWriter()
    private var binary: [UInt8] = []
    private var binaryID: String = ""

    init(_ bytes: [UInt8]) {
        let text = LooseMarkup.mended(bytes)
        var ends = EndTags(in: text)
        for piece in TagScanner(text) {
            switch piece.kind {
            case .start where region != nil && !Self.elements.contains(piece.name) && ends.isProse(piece):
                writer.add(text: piece.bytes)
            case .start: start(piece)
            case .end where piece.name == "fictionbook": endRegion()
            // Text may follow an end that comes too soon, so a body lasts until something else begins.
            case .end where piece.name == "body": writer.close(downTo: 1)
            case .end where piece.name == region?.rawValue: endRegion()
            case .end: if let depth = writer.depth(of: piece.name) { writer.close(downTo: depth) }
            case .text where region == .binary: binary += piece.bytes
            case .text where region != nil: writer.add(text: piece.bytes)
            default: break
            }
        }
        isCutShort = region == .body && writer.open.count > 1
        endRegion()
        if !bodies.isEmpty { bodies = Array("<bodies>".utf8) + bodies + Array("</bodies>".utf8) }
    }

    private mutating func start(_ tag: TagScanner.Piece) {
        if let new = Region(rawValue: tag.name), new != .description || region == nil {
            endRegion()
            region = new
            if new == .binary { binaryID = tag["id"]?.string.decodingHTMLEntities ?? "" }
        }
        guard region == .description || region == .body else { return }
        if Self.paragraphs.contains(tag.name) || tag.name == "section",
            let unclosed = writer.open.firstIndex(where: Self.paragraphs.contains)
        {
            writer.close(downTo: unclosed)
        }
        if writer.open.count >= Self.deepest { writer.close(downTo: Self.deepest - 1) }
        let isEmpty = !writer.open.isEmpty && (tag.isSelfClosing || Self.emptyElements.contains(tag.name))
        writer.start(tag, isEmpty: isEmpty)
    }

    private mutating func endRegion() {
        writer.close(downTo: 0)
        switch region {
        case .description: if description.isEmpty { description = writer.output }
        case .body: bodies += writer.output
        case .binary: binaries[binaryID] = binaries[binaryID] ?? binary
        case nil: break
        }
        writer = TagWriter()
        binary = []
        region = nil
    }
}
