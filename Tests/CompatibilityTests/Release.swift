import Support
import TestSupport

/// What `Scripts/record-release` recorded of one released executable.
struct Release {
    let folder: Path

    init(version: String) { folder = Project.root.appending("Tests/Fixtures/release-\(version)") }

    /// The lines of the script that have no label, or this starting point in their label.
    func commands(from start: String) throws -> [String] {
        try lines(of: "commands.txt").filter { $0.first != "#" }.compactMap { line in
            guard line.first == "[", let end = line.firstIndex(of: "]") else { return line }
            let starts = line[..<end].dropFirst().split(separator: " ")
            return starts.contains(start[...]) ? String(line[end...].dropFirst(2)) : nil
        }
    }

    /// One for each of those lines.
    func recordings(from start: String) throws -> [JSON] {
        try lines(of: "expected.jsonl").map { try JSON(parsing: $0) }.filter { $0["starts"].strings.contains(start) }
    }

    private func lines(of name: String) throws -> [String] {
        try folder.appending(name).read(limit: .list).split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) }
    }
}
