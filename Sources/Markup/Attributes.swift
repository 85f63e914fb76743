import CXML

/// Reads the two forms in which libxml2 lists a tag's attributes.
enum Attributes {
    typealias List = UnsafeMutablePointer<UnsafePointer<xmlChar>?>

    /// Each has five places: its name, prefix and namespace, and the start and end of its value.
    static func ofXML(_ list: List?, count: Int) -> [String: String] {
        guard let list else { return [:] }
        var attributes: [String: String] = [:]
        for entry in stride(from: list, to: list + 5 * count, by: 5) {
            guard let start = entry[3], let end = entry[4] else { continue }
            let key: String = (entry[1].map { String(xml: $0) + ":" } ?? "") + String(xml: entry[0])
            var value: [UInt8] = Array(UnsafeBufferPointer(start: start, count: end - start))
            // While it replaces no entities, libxml2 leaves every `&` in this form.
            if value.contains(UInt8(ascii: "&")) { value.replace("&#38;".utf8, with: "&".utf8) }
            attributes[key] = String(decoding: value, as: UTF8.self)
        }
        return attributes
    }

    /// Names and values take turns, up to a missing name.
    static func ofHTML(_ list: List?) -> [String: String] {
        var attributes: [String: String] = [:]
        var next: List? = list
        while let pair = next, let key = pair[0] {
            attributes[String(xml: key)] = String(xml: pair[1])
            next = pair + 2
        }
        return attributes
    }
}
