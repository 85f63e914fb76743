import Support
import TextTools

/// Finds the files that a playlist names, as the program or the system that wrote it would.
struct ListedFiles {
    private let folder: Path
    /// The files of each folder that was searched, by their names in lower case. Strings are equal however their
    /// accents are composed.
    private var contents: [Path: [String: [Path]]] = [:]

    init(in folder: Path) { self.folder = folder }

    /// As it is written if there is such a file. Else with `\` for `/`, with `%20` for a space, or in another case.
    mutating func path(for line: Bytes, decoded: String) -> Path {
        let scheme: String? = ["file://localhost", "file://", "file:"].first(where: line.begins(with:))
        let bare: Bytes = line.dropFirst(scheme?.utf8.count ?? 0)
        if case let written = resolved(bare), scheme == nil, written.exists { return written }
        let slashed: Bytes = Bytes(decoded.utf8.dropFirst(scheme?.utf8.count ?? 0).map { $0.equals("\\") ? 0x2F : $0 })
        let (plain, unescaped) = (resolved(slashed), resolved(bare.percentDecodedBytes))
        let readings: [Path] = scheme == nil ? [plain, unescaped] : [unescaped, plain]
        if let found = readings.first(where: \.exists) { return found }
        return ignoringCase(readings[0]) ?? ignoringCase(readings[1]) ?? readings[0]
    }

    private func resolved(_ bytes: some Sequence<UInt8>) -> Path { Path(bytes: bytes).absolute(from: folder) }

    /// Nil unless exactly one file fits.
    private mutating func ignoringCase(_ path: Path) -> Path? {
        var found: Path = Path("/")
        for name in path.bytes.split(separator: 0x2F).map({ Path(bytes: $0).text }) {
            if case let exact = found.appending(name), exact.exists {
                found = exact
                continue
            }
            if contents[found] == nil {
                contents[found] = Dictionary(grouping: (try? found.children()) ?? []) { $0.name.lowercased() }
            }
            guard let fitting = contents[found]?[name.lowercased()], fitting.count == 1 else { return nil }
            found = fitting[0]
        }
        return found
    }
}
