import Support
import TextTools

/// Reports the elements of an XML text. It expands no entities of the text's own and opens nothing.
///
///     let fault = try XMLScanner.scan(bytes, name: "list.xspf") { element in print(element.path) }
package enum XMLScanner {
    package struct Element: Equatable, Sendable {
        /// The names from the root down to this element, in lower case and without prefixes.
        package let path: [String]
        /// By their names as written, without those that declare namespaces.
        package let attributes: [String: String]
        package let line: Int
        /// Its own text in UTF-8, without that of its children and without leading space.
        package fileprivate(set) var text: ArraySlice<UInt8> = []
    }

    private static let sizeLimit: CountLimit = CountLimit(5_000_000, "elements and attributes")
    private static let depthLimit: CountLimit = CountLimit(SizeLimit.nesting, "levels of nesting")

    /// The encoding that `<?xml … encoding="…"?>` names, unless it is one that the bytes show better.
    package static func declaredEncoding(of bytes: [UInt8]) -> String? {
        let start: ArraySlice<UInt8> = bytes.prefix(1024).drop(while: \.isSpace).prefix { !$0.equals(">") }
        let words: [String] = start.split { $0.isSpace || "\"'=?".utf8.contains($0) }.map {
            String(decoding: $0, as: UTF8.self)
        }
        guard start.lazy.map(\.lowercased).starts(with: "<?xml".utf8),
            let name = words.drop(while: { $0 != "encoding" }).dropFirst().first,
            !["utf", "us-ascii"].contains(where: name.lowercased().hasPrefix)
        else { return nil }
        // Files that claim Latin-1 mostly hold its superset.
        return name.lowercased() == "iso-8859-1" ? "windows-1252" : name
    }

    /// Hands over each element once it has ended, up to the first fault, which is returned.
    /// - Parameters:
    ///   - text: In UTF-8, whatever it declares.
    ///   - name: What to call it in a message.
    package static func scan(
        _ text: ArraySlice<UInt8>, name: String, _ body: @escaping (Element) throws(Failure) -> Void
    ) throws(Failure) -> XMLFault? {
        // Parsing would take seconds to reach this limit.
        try sizeLimit.check(tagCount(of: text), reading: name)
        // XML allows no space before its declaration, but editors and templates put some there.
        let rest: ArraySlice<UInt8> = withoutDeclaration(text.drop(while: \.isSpace))
        let skippedLines: Int = lineEndCount(of: text[..<rest.startIndex])
        var open: [Element] = []
        var size: Int = 0
        var fault: XMLFault? = try MarkupParser.parse(rest, as: .xml, name: name) { event throws(Failure) in
            switch event {
            case .start(let tag, let attributes, let line):
                let path: [String] = (open.last?.path ?? []) + [tag.lowercased()]
                open.append(Element(path: path, attributes: attributes.dictionary, line: line + skippedLines))
                size += 1 + attributes.count
                try depthLimit.check(open.count, reading: name)
                try sizeLimit.check(size, reading: name)
            case .end:
                if let element = open.popLast() { try body(element) }
            case .text(let bytes):
                guard let last = open.indices.last else { return }
                // The indentation between children adds up in a long list.
                open[last].text +=
                    open[last].text.isEmpty ? UnsafeRawBufferPointer(rebasing: bytes.drop(while: \.isSpace)) : bytes
                try SizeLimit.line.check(
                    open[last].text.count, reading: "the text at line \(open[last].line) of \(name)")
            }
        }
        fault?.line += skippedLines
        return fault
    }

    /// It has nothing more to say once the text is decoded, and libxml2 would refuse a version such as `1`.
    private static func withoutDeclaration(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        guard text.starts(with: "<?xml".utf8), text.dropFirst(5).first?.isSpace == true,
            let end = text.firstIndex(where: { $0.equals(">") })
        else { return text }
        return text[end...].dropFirst()
    }

    private static func tagCount(of text: ArraySlice<UInt8>) -> Int {
        text.withUnsafeBufferPointer { bytes in
            bytes.indices.dropLast().count { bytes[$0].equals("<") && bytes[$0 + 1].isLetter }
        }
    }

    private static func lineEndCount(of text: ArraySlice<UInt8>) -> Int {
        text.indices.count { text[$0].equals("\n") || (text[$0].equals("\r") && text[safe: $0 + 1] != 0x0A) }
    }
}
