import Markup
import Support
import TextTools

/// The three things in a FictionBook, with their tags balanced. After one stray end tag, an XML parser would close
/// the book early and drop the rest.
struct FB2File {
    private enum Region: String {
        case description, body, binary
    }

    private static let attributes: [String] = ["id", "href", "name", "number", "type", "value", "alt"]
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
    private var open: [String] = []
    private var output: [UInt8] = []
    private var binaryID: String = ""

    init(_ bytes: [UInt8]) {
        for piece in TagScanner(Array(LooseMarkup.decode(bytes).utf8)) {
            switch piece.kind {
            case .start: start(piece)
            case .end where piece.name == "fictionbook": endRegion()
            // Text may follow an end that comes too soon, so a body lasts until something else begins.
            case .end where piece.name == "body": close(downTo: 1)
            case .end where piece.name == region?.rawValue: endRegion()
            case .end: if let depth = open.lastIndex(of: piece.name) { close(downTo: depth) }
            case .text where region == .binary: output += piece.bytes
            case .text where region != nil: add(escaping: piece.bytes)
            case .characterData where region != nil: output += piece.bytes
            default: break
            }
        }
        isCutShort = region == .body && open.count > 1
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
            let unclosed = open.firstIndex(where: Self.paragraphs.contains)
        {
            close(downTo: unclosed)
        }
        if open.count >= Self.deepest { close(downTo: Self.deepest - 1) }
        output += "<\(tag.name)".utf8
        if tag.bytes.contains(UInt8(ascii: "=")) {
            for name in Self.attributes {
                guard let value = tag[name] else { continue }
                output += " \(name)=\"".utf8
                add(escaping: value)
                output += "\"".utf8
            }
        }
        output += ">".utf8
        open.append(tag.name)
        if open.count > 1 && (tag.isSelfClosing || Self.emptyElements.contains(tag.name)) {
            close(downTo: open.count - 1)
        }
    }

    private mutating func add(escaping text: ArraySlice<UInt8>) {
        var rest = text
        while let sign = rest.firstIndex(where: { $0.equals("<") || $0.equals(">") || $0.equals("\"") }) {
            output += rest[..<sign]
            output += (rest[sign].equals("<") ? "&lt;" : rest[sign].equals(">") ? "&gt;" : "&quot;").utf8
            rest = rest[(sign + 1)...]
        }
        output += rest
    }

    private mutating func close(downTo depth: Int) {
        while open.count > depth, let name = open.popLast() { output += "</\(name)>".utf8 }
    }

    private mutating func endRegion() {
        close(downTo: 0)
        switch region {
        case .description: if description.isEmpty { description = output }
        case .body: bodies += output
        case .binary: binaries[binaryID] = binaries[binaryID] ?? output
        case nil: break
        }
        output = []
        region = nil
    }
}
