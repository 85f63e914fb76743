import Support
import TextTools

/// The fields that open a Markdown file: YAML between `---` lines, or TOML between `+++`. Only texts and lists of them
/// are understood.
struct FrontMatter {
    private static let mostBytes: Int = 65_536

    /// The rest of the file.
    private(set) var body: Substring
    private var fields: [String: [String]] = [:]

    /// - Parameter text: Its lines end in line feeds.
    init(_ text: String) {
        body = text[...]
        let lines = text.utf8.prefix(Self.mostBytes).split(separator: 0x0A, omittingEmptySubsequences: false)
            .map(Substring.init)
        guard let fence = lines.first?.trimmingEnd, fence == "---" || fence == "+++",
            let end = lines.dropFirst().firstIndex(where: { [fence, "..."].contains($0.trimmingEnd) })
        else { return }
        let sign: Character = fence == "---" ? ":" : "="
        let content = lines[1..<end].filter { !$0.trimmed.isEmpty && !$0.hasPrefix("#") }
        // Else the lines are rules, with text between them.
        guard let first = content.first, Self.field(in: first, sign: sign) != nil else { return }
        body = Substring(text.utf8[lines[end].endIndex...])
        var key = ""
        for line in content {
            if let (name, value) = Self.field(in: line, sign: sign) {
                key = name
                fields[key] = Self.values(in: value)
            } else {
                add(line.trimmed, to: key)
            }
        }
    }

    var metadata: BookMetadata {
        func list(_ keys: String...) -> [String] { keys.lazy.compactMap { fields[$0] }.first ?? [] }
        var metadata = BookMetadata()
        metadata.title = list("title").joined(separator: " ")
        metadata.subtitle = list("subtitle").joined(separator: " ")
        metadata.authors = list("author", "authors")
        metadata.language = list("lang", "language").first ?? ""
        metadata.date = list("date").first ?? ""
        metadata.publisher = list("publisher").first ?? ""
        metadata.identifiers = list("isbn") + list("doi")
        metadata.description = list("description", "abstract").joined(separator: " ")
        metadata.subjects = list("tags", "keywords")
        return metadata
    }

    /// A line below its key: an item of a list, a person's `name:`, or more of a long text.
    private mutating func add(_ line: String, to key: String) {
        let item = line.trimmingPrefix("- ")
        if key.hasPrefix("author"), let (name, value) = Self.field(in: item, sign: ":") {
            if name == "name" { fields[key, default: []] += Self.values(in: value) }
        } else {
            fields[key, default: []].append(Self.unquoted(String(item)))
        }
    }

    private static func field(in line: Substring, sign: Character) -> (name: String, value: String)? {
        let name = line.prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "-" }
        let rest = line[name.endIndex...].drop { $0 == " " }
        return name.first?.isLetter == true && rest.first == sign ? (name.lowercased(), rest.dropFirst().trimmed) : nil
    }

    private static func values(in value: String) -> [String] {
        if value.allSatisfy("|>+-".contains) { return [] }
        guard value.hasPrefix("[") && value.hasSuffix("]") else { return [unquoted(value)] }
        var items = [""]
        var quote: Character?
        for sign in value.dropFirst().dropLast() {
            if sign == "," && quote == nil {
                items.append("")
                continue
            }
            let isFirst = items[items.count - 1].isEmpty
            if sign == quote { quote = nil } else if isFirst && "\"'".contains(sign) { quote = sign }
            if !isFirst || sign != " " { items[items.count - 1].append(sign) }
        }
        return items.compactMap { unquoted($0.trimmed).nonEmpty }
    }

    private static func unquoted(_ value: String) -> String {
        guard value.count > 1, let quote = value.first, "\"'".contains(quote), value.last == quote else { return value }
        return String(value.dropFirst().dropLast()).replacing(quote == "'" ? "''" : "\\\"", with: String(quote))
    }
}
