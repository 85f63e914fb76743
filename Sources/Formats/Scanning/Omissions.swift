import TextTools

/// What a reader passes over, gathered so that each kind is one notice however often it occurs.
package struct Omissions: Sendable {
    private struct Kind: Sendable {
        let name: String
        var lines: LineNumbers = LineNumbers()
    }

    /// A file may have any number of unknown keys.
    private static let mostKinds: Int = 12

    private var kinds: [Kind] = []

    /// Each completes "left out …".
    package var names: [String] { kinds.map(\.name) }

    package var remarks: [String] { kinds.map { "left out \($0.name) (\($0.lines))." } }

    /// - Parameter name: Completes "left out …".
    mutating func add(_ name: String, at line: Int) {
        let isKnown: Bool = kinds.contains { $0.name == name }
        let key: String = isKnown || kinds.count < Self.mostKinds ? name : "other such parts"
        if !kinds.contains(where: { $0.name == key }) { kinds.append(Kind(name: key)) }
        if let index = kinds.firstIndex(where: { $0.name == key }) { kinds[index].lines.add(line) }
    }

    func notices(about source: Source) -> [String] { remarks.map(source.notice) }
}
