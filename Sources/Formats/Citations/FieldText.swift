import Model
import Support
import TextTools

/// The text of a field, in either format.
extension String {
    private static let inlineTags: [String] = ["i", "b", "em", "strong", "sub", "sup", "sc", "scp", "span", "u"]

    /// Without the tags by which reference managers mark italics and the like. `List<T>` and a lone `<b>` stay.
    var withoutInlineTags: String {
        guard utf8.contains(UInt8(ascii: "<")) else { return self }
        let closed: [String] = Self.inlineTags.filter { contains("</\($0)>") }
        let parts: [Substring] = split(separator: "<", omittingEmptySubsequences: false)
        return parts.dropFirst().reduce(into: String(parts[0])) { text, part in
            let name: Substring = part.drop { $0 == "/" }.prefix { $0 != " " && $0 != ">" }
            guard closed.contains(String(name)), let end = part.firstIndex(of: ">") else {
                text += "<" + part
                return
            }
            text += part[end...].dropFirst()
        }
    }

    /// The keywords in it, between commas or semicolons.
    var keywords: [String] {
        utf8.split(maxSplits: Item.listLimit) { $0.equals(",") || $0.equals(";") || $0.isLineEnd }
            .compactMap { String(Substring($0)).singleLine.nonEmpty }
    }
}
