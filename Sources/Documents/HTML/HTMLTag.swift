import Markup
import Support
import TextTools

/// What a start tag says, of all that a book's text depends on.
struct HTMLTag {
    let name: String
    /// Its `id`, and the `name` of a link.
    private(set) var anchors: [String] = []
    private(set) var classes: [String] = []
    /// The words of `epub:type` and `role`, without their prefixes.
    private(set) var meanings: [String] = []
    /// Where it leads, or where its picture or stylesheet is.
    private(set) var address: String?
    /// Its `alt`, or else its `title` or label.
    private(set) var caption: String?
    private(set) var style: String?
    private(set) var start: Int?
    private(set) var isHidden: Bool = false

    init(_ name: String, _ attributes: Attributes) {
        self.name = name
        for position in 0..<attributes.count {
            var value: String { attributes.value(at: position) }
            switch attributes.localName(at: position) {
            case "class": classes = Self.words(of: value)
            case "id": anchors.append(value)
            case "href", "src": address = value.trimmed
            case "name" where name == "a": anchors.append(value)
            case "type", "role", "rel":
                meanings += Self.words(of: value).map { word in
                    String(word.split(separator: ":").last ?? "").trimmingPrefix("doc-").lowercased()
                }
            case "alt": caption = value
            case "title", "aria-label": caption = caption ?? value
            case "style": style = value
            case "start": start = Int32(value).map(Int.init)
            case "hidden": isHidden = true
            default: break
            }
        }
    }

    private static func words(of value: String) -> [String] {
        guard value.hasByte(where: \.isSpace) else { return [value] }
        return value.utf8.split(whereSeparator: \.isSpace).prefix(20).map { String(decoding: $0, as: UTF8.self) }
    }
}
