import Support
import TextTools

/// Writes what a `TagScanner` found in a form that a parser cannot mistake, and knows which elements are open.
package struct TagWriter {
    /// Far below the limit for one tag.
    private static let longestValue: Int = 1 << 16

    package private(set) var output: [UInt8] = []
    package private(set) var open: [String] = []
    /// Values that stand in the output as their numbers, such as whole pictures. Nil if all are written out.
    private(set) var longValues: [String]?

    package init(settingLongValuesAside: Bool = false) { longValues = settingLongValuesAside ? [] : nil }

    /// - Parameter keepingNames: As they are written, rather than in lower case and without their prefixes.
    package mutating func start(_ tag: TagScanner.Piece, keepingNames: Bool = false, isEmpty: Bool) {
        output.append(UInt8(ascii: "<"))
        if keepingNames { output += tag.writtenName } else { output += tag.name.utf8 }
        for (written, value) in tag.attributes where !written.starts(with: "xmlns".utf8) {
            let name = keepingNames ? written : ArraySlice(written.withoutPrefix.map(\.lowercased))
            guard name.first?.isLetter == true else { continue }
            output.append(0x20)
            output += name
            output += "=\"".utf8
            if let value, value.count > Self.longestValue, let number = longValues?.count {
                longValues?.append(String(decoding: value, as: UTF8.self).decodingHTMLEntities)
                output += (Attributes.longValueSign + String(number)).utf8
            } else {
                add(text: value ?? [])
            }
            output.append(UInt8(ascii: "\""))
        }
        output += (isEmpty ? "/>" : ">").utf8
        if !isEmpty { open.append(tag.name) }
    }

    /// - Parameter text: Its references are mended already.
    package mutating func add(text: ArraySlice<UInt8>) {
        var rest = text
        while let sign = rest.firstIndex(where: { $0.equals("<") || $0.equals(">") || $0.equals("\"") || $0 == 0xEF }) {
            output += rest[..<sign]
            let byte = rest[sign]
            rest = rest[(sign + 1)...]
            // XML forbids U+FFFE and U+FFFF.
            if byte == 0xEF && rest.first == 0xBF && (rest.dropFirst().first ?? 0) >= 0xBE {
                rest = rest.dropFirst(2)
            } else {
                output.append(escaping: byte)
            }
        }
        output += rest
    }

    mutating func add(markup: ArraySlice<UInt8>) { output += markup }

    package mutating func close(downTo depth: Int) {
        while open.count > depth, let name = open.popLast() { output += "</\(name)>".utf8 }
    }

    /// For elements that the parser will close by itself.
    mutating func forget(downTo depth: Int) { open.removeLast(max(0, open.count - depth)) }

    /// How many elements are outside the innermost of that name. Only so many are searched, to keep it quick.
    package func depth(of name: String) -> Int? { open.suffix(256).lastIndex(of: name) }
}

extension [UInt8] {
    /// With a number for each of XML's signs, since libxml2 drops named references after any fault.
    @inline(__always)
    mutating func append(escaping byte: UInt8) {
        guard byte.equals("&") || byte.equals("<") || byte.equals(">") || byte.equals("\"") || byte.equals("'") else {
            return append(byte)
        }
        append(UInt8(ascii: "&"))
        append(UInt8(ascii: "#"))
        append(0x30 + byte / 10)
        append(0x30 + byte % 10)
        append(UInt8(ascii: ";"))
    }
}
