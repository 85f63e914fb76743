import Model
import Support

/// Settings are in a file of their own that only its owner can read, and not in backups or exports.
extension Settings {
    package init(in folder: LibraryFolder) throws(Failure) {
        let file = folder.settings
        guard file.exists else {
            self.init()
            return
        }
        guard let json = try? JSON(parsing: file.read(limit: .line)), json.members != nil else {
            throw Failure(
                .damaged, "read the settings in \(file)", because: "the file is unreadable or not a JSON object",
                remedy: "Mend it, or delete it.")
        }
        self.init(values: json.stringMap)
    }

    package func save(in folder: LibraryFolder) throws {
        try folder.path.createFolder(permissions: 0o700)
        try folder.settings.writeAtomically((JSON(values).text + "\n").utf8, permissions: 0o600)
    }
}
