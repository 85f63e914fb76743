import Model
import Support
import TextTools

/// An item's details in the editor form: `name: value`, with the further lines of a value indented.
struct DetailLines {
    private static let indent: String = "  "

    private let item: Item
    /// In the order shown.
    private let names: [String]
    private var typed: [(label: String, lines: [String])] = []

    /// - Parameter taken: The form's other fields. A detail that has such a name is not shown, and stays as it is.
    init(of item: Item, besides taken: [String]) {
        self.item = item
        let names: [String] = (Self.offered(for: item.kind) + item.details.keys.sorted()).uniqued()
        self.names = names.filter { !taken.contains(Self.label($0).lowercased()) }.uniqued(by: Self.label)
    }

    var lines: [String] {
        names.flatMap { name -> [String] in
            let lines: [Substring] = (item.details[name] ?? "").lines
            return ["\(Self.label(name)): \(lines.first ?? "")"] + lines.dropFirst().map { Self.indent + $0 }
        }
    }

    /// Begins a detail, and takes the lines that go on with it from `rest`.
    mutating func read(_ label: String, _ value: String, rest: inout ArraySlice<Substring>) {
        // An editor may strip the indent from an empty line.
        let further = rest.prefix { $0.first == " " || $0.first == "\t" || $0.isEmpty }
        rest = rest.dropFirst(further.count)
        let lines: [String] = further.map { String($0.dropFirst($0.hasPrefix(Self.indent) ? Self.indent.count : 1)) }
        typed.append((label, [value] + lines))
    }

    /// Only what differs from the form as it was written, so that an odd value from an import hinders no other edit.
    var changes: [(name: String, value: String)] {
        var unseen: [String] = names
        var changes: [(name: String, value: String)] = []
        let filled = typed.map { (label: $0.label, value: $0.lines.joined(separator: "\n").tidyLines.trimmed) }
            .filter { !$0.value.isEmpty }
        for (label, value) in filled {
            let name: String = names.first { Self.label($0) == label } ?? FieldNames.name(label, among: names) ?? label
            unseen.removeAll { $0 == name }
            if value != item.details[name]?.tidyLines.trimmed { changes.append((name, value)) }
        }
        return changes + unseen.filter { item.details[$0] != nil }.map { ($0, "") }
    }

    /// Without what would end a name or begin a remark.
    private static func label(_ name: String) -> String { String(name.map { $0 == ":" || $0 == "#" ? "_" : $0 }) }

    /// Shown even when empty, to be filled in.
    private static func offered(for kind: Kind) -> [String] {
        switch kind {
        case .book: ["status", "rating", "series", "series_index", "year", "publisher", "language", "isbn"]
        case .song: ["album", "track", "year", "genre", "rating"]
        case .station, .video: ["rating"]
        }
    }
}
