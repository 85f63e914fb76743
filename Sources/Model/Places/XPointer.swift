import Support

/// A point in an EPUB, as KOReader names it: `/body/DocFragment[11]/body/div/p[3]/text().42`, or after a jump from the
/// contents `#_doc_fragment_10_ c37`, which counts from 0.
package struct XPointer: Equatable, Sendable {
    package struct Step: Equatable, Sendable {
        package static let text: String = "text()"

        /// Of an element, or `text`.
        package let name: String
        /// Among the siblings of that name, from 1.
        package let number: Int

        package init(_ name: String, _ number: Int) {
            self.name = name
            self.number = number
        }
    }

    /// In bytes.
    package static let longest: Int = 2000
    private static let pathStart: [Step] = [Step("body", 1)]
    private static let itemName: String = "DocFragment"
    private static let anchorStart: String = "#_doc_fragment_"

    /// Of the spine, from 0.
    package var item: Int
    /// From the item's root, so the first is its body. Empty for the item's start.
    package var steps: [Step] = []
    /// The characters of a text that come before the point, or the children of an element.
    package var offset: Int = 0
    /// The id of an element, in place of steps.
    package var anchor: String?

    package init(item: Int, steps: [Step] = []) {
        self.item = item
        self.steps = steps
    }

    package init?(_ text: String) {
        guard text.utf8.count <= Self.longest else { return nil }
        if text.hasPrefix(Self.anchorStart) {
            let rest: Substring = text.dropFirst(Self.anchorStart.count)
            let digits: Substring = rest.prefix { $0 != "_" }
            guard let number = Self.number(digits) else { return nil }
            item = number
            anchor = String(rest.dropFirst(digits.count + 1).drop { $0 == " " }).nonEmpty
            return
        }
        var path: Substring = text[...]
        if let dot = text.lastIndex(of: "."), let number = Self.number(text[dot...].dropFirst()) {
            path = text[..<dot]
            offset = number
        }
        let parts: [Substring] = path.dropFirst().split(separator: "/", omittingEmptySubsequences: false)
        let all: [Step] = parts.compactMap(Self.step)
        guard path.first == "/", all.count == parts.count, all.starts(with: Self.pathStart),
            let fragment = all[safe: 1], fragment.name == Self.itemName
        else { return nil }
        item = fragment.number - 1
        steps = Array(all.dropFirst(2))
    }

    package var text: String {
        if let anchor { return "\(Self.anchorStart)\(item)_ \(anchor)" }
        let path: String = steps.map { "/" + $0.name + ($0.number == 1 ? "" : "[\($0.number)]") }.joined()
        return "/body/\(Self.itemName)[\(item + 1)]\(path).\(offset)"
    }

    private static func step(_ part: Substring) -> Step? {
        let name: Substring = part.prefix { $0 != "[" }
        let index: Substring = part[name.endIndex...]
        let isName: Bool = !name.isEmpty && name.utf8.allSatisfy { $0.isASCIILetterOrDigit || "-_:".utf8.contains($0) }
        guard isName || name == Step.text else { return nil }
        guard !index.isEmpty else { return Step(String(name), 1) }
        guard index.last == "]", let number = number(index.dropFirst().dropLast()), number > 0 else { return nil }
        return Step(String(name), number)
    }

    private static func number(_ digits: Substring) -> Int? {
        digits.utf8.allSatisfy(\.isDigit) ? Int32(digits).flatMap { $0 < .max ? Int($0) : nil } : nil
    }
}
