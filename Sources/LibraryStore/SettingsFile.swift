import Model
import Support
import TextTools

/// Settings are in a file of their own that only its owner can read, and not in backups or exports.
/// People also edit it by hand, so every fault is given with its line.
package struct SettingsFile {
    /// Something that leaves the other settings usable.
    package struct Problem: Hashable {
        package let message: String
        package let remedy: String
    }

    private let path: Path
    private let members: [JSON.Member]
    private let keyLines: [Int]

    package init(in folder: LibraryFolder) throws(Failure) {
        let path = folder.settings
        let action: String = "read the settings in \(path)"
        var bytes: [UInt8] = []
        do { if path.exists { bytes = try path.read(limit: .line) } } catch { throw error.during(action) }
        if bytes.starts(with: "\u{FEFF}".utf8) { bytes.removeFirst(3) }
        let outline = JSONOutline(bytes)
        func fault(line: Int, _ cause: String) -> Failure {
            Failure(
                .damaged, action, because: "on line \(line), \(cause)",
                remedy: "Mend that line, or delete the file to go back to the defaults.")
        }
        let json: JSON
        do { json = outline.isEmpty ? [:] : try JSON(parsing: bytes) } catch {
            guard let slip = outline.firstSlip, slip.line <= error.line else {
                throw fault(line: error.line, error.reason)
            }
            throw fault(line: slip.line, slip.cause)
        }
        guard let members = json.members else { throw fault(line: 1, "the settings do not begin with {") }
        self.path = path
        self.members = members
        keyLines = outline.keyLines
    }

    package var settings: Settings { Settings(values: JSON.object(members).stringMap) }

    package var problems: [Problem] {
        zip(members.indices, keyLines).compactMap { position, line in
            problem(at: position).map { Problem(message: "Line \(line) of \(path): \($0.cause).", remedy: $0.remedy) }
        }
    }

    /// Whatever else the file holds stays, even if it is not understood.
    fileprivate func save(_ changed: Settings) throws {
        let kept = members.filter { $0.value.string == nil && changed.values[$0.key] == nil }
        let json: JSON = JSON(changed.values).adding(.object(kept))
        try (path.resolved ?? path).writeAtomically((json.text + "\n").utf8, permissions: 0o600)
    }

    private func problem(at position: Int) -> (cause: String, remedy: String)? {
        guard let member = members[safe: position] else { return nil }
        guard let setting = Setting(rawValue: member.key) else {
            let guess = Spelling.nearest(to: member.key.lowercased(), among: Setting.allCases.map(\.rawValue))
            return (
                "there is no setting \(member.key.singleLine.quoted), so it is ignored",
                guess.map { "Did you mean \($0)? Mend it in the file." } ?? "Take it out. `config` lists the settings."
            )
        }
        if members.dropFirst(position + 1).contains(where: { $0.key == member.key }) {
            return ("\(member.key) is set again further on, so this value is ignored", "Take one of them out.")
        }
        guard let value = member.value.string else {
            return member.value == .null
                ? nil : ("the value of \(member.key) is not text, so it is ignored", "Put it in double quotes.")
        }
        return setting.remedy(for: value).map { ("the value of \(member.key) is not of the right form", $0) }
    }
}

extension Settings {
    package init(in folder: LibraryFolder) throws(Failure) { self = try SettingsFile(in: folder).settings }

    package func save(in folder: LibraryFolder) throws {
        try folder.path.createFolder(permissions: 0o700)
        try SettingsFile(in: folder).save(self)
    }
}
