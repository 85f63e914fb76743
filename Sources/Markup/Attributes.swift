import CXML
import Support

/// A tag's attributes in either of the forms in which libxml2 lists them. They last only as long as the call.
package struct Attributes {
    typealias List = UnsafeMutablePointer<UnsafePointer<xmlChar>?>

    /// In XML each has five places: its name, prefix and namespace, and the start and end of its value.
    /// In HTML names and values take turns.
    private let list: List?
    private let isXML: Bool
    package let count: Int
    /// Those that were too long for the parser. Each was given to it as `longValueSign` and its number.
    var longValues: [String]?

    static let longValueSign: String = "\u{F8FF}long:"

    init(xml list: List?, count: Int) {
        self.list = list
        self.count = list == nil ? 0 : count
        isXML = true
    }

    init(html list: List?) {
        self.list = list
        var count = 0
        while list?[count * 2] != nil { count += 1 }
        self.count = count
        isXML = false
    }

    /// By their names as written.
    package var dictionary: [String: String] {
        var attributes: [String: String] = [:]
        for position in 0..<count { attributes[writtenName(at: position)] = value(at: position) }
        return attributes
    }

    /// Without its prefix, and in lower case.
    package func localName(at position: Int) -> String { String(xml: list?[position * (isXML ? 5 : 2)]).asLocalName }

    package func value(at position: Int) -> String {
        let value = parsedValue(at: position)
        guard let longValues, value.utf8.starts(with: Self.longValueSign.utf8) else { return value }
        return Int(value.dropFirst(Self.longValueSign.count)).flatMap { longValues[safe: $0] } ?? value
    }

    private func parsedValue(at position: Int) -> String {
        guard isXML else { return String(xml: list?[position * 2 + 1]) }
        guard let start = list?[position * 5 + 3], let end = list?[position * 5 + 4] else { return "" }
        let bytes = UnsafeBufferPointer(start: start, count: end - start)
        // While it replaces no entities, libxml2 leaves every `&` in this form.
        guard bytes.contains(UInt8(ascii: "&")) else { return String(decoding: bytes, as: UTF8.self) }
        return String(decoding: Array(bytes).replacing("&#38;".utf8, with: "&".utf8), as: UTF8.self)
    }

    private func writtenName(at position: Int) -> String {
        guard isXML else { return String(xml: list?[position * 2]) }
        return (list?[position * 5 + 1].map { String(xml: $0) + ":" } ?? "") + String(xml: list?[position * 5])
    }
}

extension String {
    /// Of a tag or an attribute: without its prefix, and in lower case.
    var asLocalName: String {
        guard hasByte(where: { $0 &- 0x41 < 26 || $0 == 0x3A }) else { return self }
        return String(decoding: utf8.split(separator: 0x3A).last ?? utf8[...], as: UTF8.self).lowercased()
    }
}
