import Markup
import Support
import TextTools

/// Keeps the footnotes that nothing refers to, which cmark-gfm leaves out.
enum UnusedNotes {
    /// Stands on both sides of the references that are added for them.
    private static let fence: Unicode.Scalar = "\u{1}"

    static func html(of markdown: Substring, in source: DocumentSource) throws(Failure) -> [UInt8] {
        var html = try CMark.html(of: markdown, in: source)
        let defined = labels(in: markdown)
        guard !defined.isEmpty else { return html }
        let shown = Set(
            TagScanner(html).compactMap { $0.name == "li" ? $0["id"]?.string.percentDecoded.lowercased() : nil })
        let references = defined.filter { !shown.contains("fn-" + $0.lowercased()) }.map { "[^\($0)]" }
        guard !references.isEmpty else { return html }
        html = try CMark.html(of: markdown + "\n\n\(fence) \(references.joined(separator: " ")) \(fence)\n", in: source)
        if let end = html.lastIndex(where: { $0.equals(fence) }),
            let start = html[..<end].lastIndex(where: { $0.equals(fence) })
        {
            html.removeSubrange(start...end)
        }
        return html
    }

    /// Of the lines that begin like `[^label]:`.
    private static func labels(in markdown: Substring) -> [String] {
        markdown.utf8.split(separator: 0x0A).compactMap { line -> String? in
            let rest = line.drop { $0.isSpace || $0.equals(">") }
            guard rest.starts(with: "[^".utf8) else { return nil }
            let label = rest.dropFirst(2).prefix { !$0.equals("]") && !$0.isSpace }
            return rest[label.endIndex...].starts(with: "]:".utf8) ? String(decoding: label, as: UTF8.self) : nil
        }.uniqued()
    }
}
