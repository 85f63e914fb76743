import Model
import Support
import Terminal
import TextTools

extension TextEditor {
    /// Hands `save` what the user left in the editor. If that fails the file stays, so that nothing typed is lost.
    static func edit<Saved>(
        _ text: String, named name: String, ending: String, in folder: LibraryFolder,
        saving save: (String) throws -> Saved
    ) throws -> Saved {
        try folder.cache.createFolder()
        let file: Path = folder.cache.appending("\(name)-\(String.randomHex(bytes: 3)).\(ending)")
        try file.writeAtomically(text.utf8, permissions: 0o600)
        do {
            try edit(file)
            let saved: Saved = try save(TextDecoding.decode(file.read(limit: .line), name: file.name))
            try? file.remove()
            return saved
        } catch let failure as Failure {
            throw Failure(
                failure.kind, failure.action, because: failure.reason,
                remedy: "\(failure.remedy) Your text is in \(file).")
        }
    }

    static func edit<Saved>(note: String, in folder: LibraryFolder, saving save: (String) throws -> Saved) throws
        -> Saved
    {
        try edit(note.isEmpty ? "" : note + "\n", named: "note", ending: "md", in: folder, saving: save)
    }
}
