import Support
import TextTools

/// A block's spans and resource are stored on lines of their own after it, which keeps them out of its words:
///
///     :See the tide tables.
///     @link 8 19 page 12 0
extension PageText.Block {
    static let attributeSign: UInt8 = UInt8(ascii: "@")

    /// Without their signs.
    var attributes: [String] {
        spans.map(\.attribute) + (resource.map { ["resource \($0)"] } ?? []) + (continuesPrevious ? ["continues"] : [])
    }

    /// Passes over what it does not know, and what does not fit the text.
    mutating func add(attributes: [String]) {
        let length = text.unicodeScalars.count
        for attribute in attributes {
            var fields = Fields(attribute)
            let name = fields.takeWord()
            if name == "resource" {
                resource = fields.rest
            } else if name == "continues" {
                continuesPrevious = true
            } else if let start = fields.takeNumber(), let end = fields.takeNumber(), start < min(end, length),
                let style = PageText.Span.Style(named: name, fields: &fields)
            {
                spans.append(PageText.Span(style, start..<min(end, length)))
            }
        }
    }
}

extension PageText.Span {
    fileprivate var attribute: String {
        let extent = "\(range.lowerBound) \(range.upperBound)"
        return switch style {
        case .emphasis: "emphasis \(extent)"
        case .strong: "strong \(extent)"
        case .code: "code \(extent)"
        case .lineBreak: "break \(extent)"
        case .link(.page(let page, let block)): "link \(extent) page \(page) \(block)"
        case .link(.address(let address)): "link \(extent) address \(address)"
        }
    }
}

extension PageText.Span.Style {
    fileprivate init?(named name: String, fields: inout Fields) {
        switch (name, fields.takeWord()) {
        case ("emphasis", _): self = .emphasis
        case ("strong", _): self = .strong
        case ("code", _): self = .code
        case ("break", _): self = .lineBreak
        case ("link", "address"): self = .link(.address(fields.rest))
        case ("link", "page"):
            guard let page = fields.takeNumber(), page >= 1, let block = fields.takeNumber() else { return nil }
            self = .link(.page(page, block: block))
        default: return nil
        }
    }
}

/// Split by bytes, because a space and a combining mark after it are one character.
private struct Fields {
    private var bytes: Substring.UTF8View

    init(_ line: String) { bytes = line[...].utf8 }

    var rest: String { String(decoding: bytes, as: UTF8.self) }

    mutating func takeWord() -> String {
        let word = bytes.prefix { $0 != 0x20 }
        bytes = bytes[word.endIndex...].dropFirst()
        return String(decoding: word, as: UTF8.self)
    }

    /// Never negative.
    mutating func takeNumber() -> Int? { UInt32(takeWord()).map(Int.init) }
}
