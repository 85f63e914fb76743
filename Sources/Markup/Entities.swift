import CMarkdown
import Glibc
import Support
import TextTools

/// The entities of one text that HTML 4 lacks: the text's own, and those of HTML5.
struct Entities {
    private static let longestValue: Int = 1000
    private static let mostNames: Int = 5000
    /// cmark-gfm has HTML5's table, which libxml2 has not.
    private static let cmark: CMarkFunctions? = {
        var functions: CMarkFunctions = CMarkFunctions()
        return shelf_load_cmark(&functions) == nil ? functions : nil
    }()

    private var own: [String: String] = [:]
    private var standard: [String: String?] = [:]
    /// How many more bytes its own entities may add to the text.
    private var allowance: Int = 4 << 20

    /// Takes only those that are short, plain text: none that names a file, holds a tag or refers to another.
    init(declaredIn prologue: UnsafeBufferPointer<UInt8>) {
        var offset = 0
        while own.count < Self.mostNames, let start = prologue.offset(of: "<!ENTITY", from: offset) {
            offset = start + "<!ENTITY".utf8.count
            var rest = prologue[offset...].prefix(Self.longestValue).drop(while: \.isSpace)
            let name = rest.prefix(while: \.isInReference)
            rest = rest[name.endIndex...].drop(while: \.isSpace)
            guard let quote = rest.popFirst(), quote.equals("\"") || quote.equals("'"),
                let end = rest.firstIndex(of: quote), !rest[..<end].contains(UInt8(ascii: "<"))
            else { continue }
            let value = String(decoding: rest[..<end], as: UTF8.self).decodingHTMLEntities
            let key = String(decoding: name, as: UTF8.self)
            if own[key] == nil && !(value.contains("&") && value.contains(";")) { own[key] = value }
        }
    }

    mutating func text(of name: String) -> String? {
        if let value = own[name] {
            allowance -= value.utf8.count
            return allowance >= 0 ? value : nil
        }
        if let known = standard[name] { return known }
        guard standard.count < Self.mostNames else { return nil }
        let text = Self.html5(name)
        standard.updateValue(text, forKey: name)
        return text
    }

    private static func html5(_ name: String) -> String? {
        guard name.utf8.allSatisfy(\.isASCIILetterOrDigit), let cmark, let parser = cmark.cmark_parser_new?(0) else {
            return nil
        }
        defer { cmark.cmark_parser_free?(parser) }
        let reference = "&\(name);"
        reference.withCString { text -> Void in cmark.cmark_parser_feed?(parser, text, reference.utf8.count) }
        guard let document = cmark.cmark_parser_finish?(parser) else { return nil }
        defer { cmark.cmark_node_free?(document) }
        guard let html = cmark.cmark_render_html?(document, 0, nil) else { return nil }
        defer { free(html) }
        let inside = String(cString: html).utf8.dropFirst("<p>".utf8.count).dropLast("</p>\n".utf8.count)
        let text = String(decoding: inside, as: UTF8.self).decodingHTMLEntities
        return text == reference ? nil : text
    }
}

extension UInt8 {
    var isInReference: Bool { isASCIILetterOrDigit || equals("#") || equals("-") || equals("_") }
}

extension UnsafeBufferPointer<UInt8> {
    /// Far quicker than `firstRange(of:)`.
    func offset(of text: StaticString, from start: Int) -> Int? {
        var offset = start
        let wanted = UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount)
        while offset + wanted.count <= count {
            if self[offset] == wanted[0] && self[offset...].starts(with: wanted) { return offset }
            offset += 1
        }
        return nil
    }
}
