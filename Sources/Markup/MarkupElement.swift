import Support
import TextTools

/// A small document as a tree, such as a book's metadata or contents. Names are in lower case and have no prefix.
///
///     let titles = try MarkupElement(bytes, as: .xml, name: "content.opf").all("title").map(\.text)
package final class MarkupElement {
    private enum Content {
        case element(MarkupElement)
        case text([UInt8])
    }

    private final class Builder: MarkupReader {
        private static let sizeLimit: CountLimit = CountLimit(1_000_000, "elements")

        let root: MarkupElement = MarkupElement(name: "", attributes: [:])
        private let name: String
        private var open: [MarkupElement] = []
        private var size: Int = 0

        init(name: String) { self.name = name }

        func start(_ tag: String, _ attributes: Attributes) throws(Failure) {
            size += 1
            try Self.sizeLimit.check(size, reading: name)
            let pairs = (0..<attributes.count).map { (attributes.localName(at: $0), attributes.value(at: $0)) }
            let element = MarkupElement(name: tag, attributes: Dictionary(pairs) { first, _ in first })
            (open.last ?? root).content.append(.element(element))
            open.append(element)
        }

        func end() { _ = open.popLast() }
        func text(_ bytes: UnsafeRawBufferPointer) { (open.last ?? root).content.append(.text(Array(bytes))) }
    }

    /// Empty for the document itself.
    package let name: String
    private let attributes: [String: String]
    private var content: [Content] = []

    private init(name: String, attributes: [String: String]) {
        self.name = name
        self.attributes = attributes
    }

    package convenience init(_ bytes: [UInt8], as kind: LooseMarkup.Kind, name: String) throws(Failure) {
        let (builder, limit) = try LooseMarkup.read(bytes, as: kind, name: name) { Builder(name: name) }
        if let limit { throw limit }
        self.init(name: "", attributes: [:])
        content = builder.root.content
    }

    package subscript(attribute: String) -> String? { attributes[attribute] }

    package var children: [MarkupElement] {
        content.compactMap { if case .element(let element) = $0 { element } else { nil } }
    }

    /// With that of its descendants, and with its spacing as it is. A space sets off each paragraph.
    package var text: String { text(without: []) }

    package func text(without names: [String]) -> String {
        var bytes: [UInt8] = []
        addText(without: names, to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Whether the attribute is a list of words that has this one.
    package func has(_ word: String, in attribute: String) -> Bool {
        attributes[attribute]?.split(whereSeparator: \.isWhitespace).contains { $0 == word } ?? false
    }

    /// Its descendants of that name, in order.
    package func all(_ name: String) -> [MarkupElement] {
        var found: [MarkupElement] = []
        var waiting = Array(children.reversed())
        while let element = waiting.popLast() {
            if element.name == name { found.append(element) }
            waiting += element.children.reversed()
        }
        return found
    }

    package func first(_ name: String) -> MarkupElement? { all(name).first }

    /// The text that comes before a point within it. Nil if it has no such point.
    /// - Parameter steps: As an EPUB CFI counts: 2 is the first element, 3 the text after it, and then comes an offset.
    package func text(before steps: [Int], without names: [String]) -> String? {
        var before: String = ""
        var element: MarkupElement = self
        for (depth, step) in steps.enumerated() {
            var position: Int = 1
            var offset: Int = max(0, steps[safe: depth + 1] ?? 0)
            var inner: MarkupElement?
            for part in element.content where position <= step && inner == nil {
                switch part {
                case .text(let bytes):
                    let text: String = String(decoding: bytes, as: UTF8.self)
                    before += position < step ? text : String(text.prefix(offset))
                    if position == step { offset = max(0, offset - text.count) }
                case .element(let child):
                    if position + 1 == step { inner = child }
                    if position + 1 < step && !names.contains(child.name) { before += child.text(without: names) }
                    position += 2
                }
            }
            guard let inner else { return position >= step ? before : nil }
            element = inner
        }
        return before
    }

    private func addText(without names: [String], to bytes: inout [UInt8]) {
        for part in content {
            switch part {
            case .text(let text): bytes += text
            case .element(let element) where !names.contains(element.name):
                let isBlock = HTMLText.blocks.contains(element.name)
                if isBlock && bytes.last?.isSpace == false { bytes.append(0x20) }
                element.addText(without: names, to: &bytes)
                if isBlock && bytes.last?.isSpace == false { bytes.append(0x20) }
            case .element: break
            }
        }
    }
}
