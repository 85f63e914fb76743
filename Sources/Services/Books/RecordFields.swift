import Markup
import Model
import Support
import TextTools

/// Readers for the fields of a book's record.
extension JSON {
    private static let longestMarkup: Int = 40_000
    private static let mostNames: Int = 200

    /// One line without markup. Of several, the first.
    var plainName: String? {
        let name: String? = JSON(texts.first.map { Self.plain($0, breakingAt: []) }).name
        return name?.unicodeScalars.allSatisfy(\.properties.isDefaultIgnorableCodePoint) == true ? nil : name
    }

    /// Paragraphs without markup.
    var plainProse: String? {
        let text: String? = string.map { Self.plain($0, breakingAt: ["p", "title", "sec"]) }
        let paragraphs: [String] = text?.split(separator: "\n").compactMap { String($0).singleLine.nonEmpty } ?? []
        return paragraphs.drop { $0.lowercased() == "abstract" }.joined(separator: "\n\n").nonEmpty
    }

    /// What `name` makes of each element.
    func names(_ name: (JSON) -> String?) -> [String] {
        (array ?? []).prefix(Self.mostNames).compactMap(name).uniqued(by: \.nameKey)
    }

    /// From a number, or from free text such as `March 3, 1999` or `c1999`.
    var year: String? {
        let runs = (string ?? int.map { String($0) } ?? "").utf8.prefix(200).split { !$0.isDigit }
        return runs.filter { $0.count == 4 }.compactMap { Int(String(decoding: $0, as: UTF8.self)) }
            .first { (1000...2999).contains($0) }.map { String($0) }
    }

    private var texts: [String] { string.map { [$0] } ?? strings.filter { !$0.trimmed.isEmpty } }

    /// Publishers use tags of their own, such as `<scp>` and `<mml:mi>`, and some escape them. What is in angle brackets
    /// is a tag only if it is closed, so `List<T>` stays.
    private static func plain(_ markup: String, breakingAt blocks: Set<String>) -> String {
        let flat: String = String(markup.unicodeScalars.prefix(longestMarkup)).singleLine
        let text: String = flat.replacing("&lt;", with: "<").replacing("&gt;", with: ">")
        let parts: [Substring] = text.split(separator: "<", omittingEmptySubsequences: false)
        func name(_ part: Substring) -> String {
            part.drop { $0 == "/" }.prefix { $0.isLetter || $0.isNumber || $0 == ":" || $0 == "-" }.lowercased()
        }
        let closed: Set<String> = Set(parts.dropFirst().filter { $0.first == "/" }.map(name)).union(["br", "p"])
        var bare: String = String(parts.first ?? "")
        for part in parts.dropFirst() {
            let tag: String = name(part)
            guard !tag.isEmpty, let end = part.firstIndex(of: ">"), closed.contains(tag) || part[..<end].last == "/"
            else {
                bare += "&lt;" + part
                continue
            }
            let local: String = String(tag.split(separator: ":").last ?? "")
            bare += blocks.contains(local) ? "\n" : ["br", "p"].contains(local) ? " " : ""
            bare += part[end...].dropFirst()
        }
        return bare.split(separator: "\n").map { $0.contains("&") ? "<p>\($0)</p>".withoutHTML : String($0) }
            .joined(separator: "\n")
    }
}
