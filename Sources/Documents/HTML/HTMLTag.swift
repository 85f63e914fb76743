import Markup
import Support
import TextTools

/// What a start tag says, of all that a book's text depends on.
struct HTMLTag {
    private static let numberings: [String: Numbering] = [
        "1": .decimal, "a": .letters(areCapitals: false), "A": .letters(areCapitals: true),
        "i": .roman(areCapitals: false), "I": .roman(areCapitals: true),
    ]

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
    /// Of a list's first item, or of an item.
    private(set) var number: Int?
    private(set) var numbering: Numbering?
    private(set) var isReversed: Bool = false
    private(set) var columns: Int = 1
    private(set) var rows: Int = 1
    /// A formula that is displayed, or a piece of a drawing's text that has a place of its own.
    private(set) var standsApart: Bool = false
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
            case "type" where (name == "ol" || name == "li") && Self.numberings[value] != nil:
                numbering = Self.numberings[value]
            case "type", "role", "rel": meanings += Self.words(of: value).map(Self.meaning)
            case "alt": caption = value
            case "title", "aria-label": caption = caption ?? value
            case "style": style = value
            case "start", "value": number = Int32(value).map(Int.init)
            case "reversed": isReversed = true
            case "colspan": columns = Int(UInt16(value) ?? 1)
            case "rowspan": rows = Int(UInt16(value) ?? 1)
            case "display": standsApart = value == "block"
            case "x", "y", "dy": standsApart = true
            case "hidden": isHidden = true
            default: break
            }
        }
    }

    var isHeading: Bool { name.utf8.count == 2 && name.utf8.first == 0x68 && name.utf8.last?.isDigit == true }

    /// Whether a class or a meaning is one of them.
    func isNamed(oneOf names: Set<String>) -> Bool {
        classes.contains(where: names.contains) || meanings.contains(where: names.contains)
    }

    static func meaning(of word: String) -> String {
        let name = word.split(separator: ":").last ?? ""
        return name.dropFirst(name.hasPrefix("doc-") ? 4 : 0).lowercased()
    }

    private static func words(of value: String) -> [String] {
        guard value.hasByte(where: \.isSpace) else { return [value] }
        return value.utf8.split(whereSeparator: \.isSpace).prefix(20).map { String(decoding: $0, as: UTF8.self) }
    }
}
