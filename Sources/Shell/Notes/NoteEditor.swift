import Model
import Support
import Terminal
import TextTools

/// Writing a note in the user's editor.
enum NoteEditor {
    /// Hands `save` what the user left there. If that fails the file stays, so that nothing typed is lost.
    static func edit<Saved>(_ note: String, in folder: LibraryFolder, saving save: (String) throws -> Saved) throws
        -> Saved
    {
        try folder.cache.createFolder()
        let file: Path = folder.cache.appending("note-\(String.randomHex(bytes: 4)).md")
        try file.writeAtomically((note.isEmpty ? "" : note + "\n").utf8, permissions: 0o600)
        do {
            try TextEditor.edit(file)
            let saved: Saved = try save(TextDecoding.decode(file.read(limit: .line), name: file.name))
            try? file.remove()
            return saved
        } catch let failure as Failure {
            throw Failure(
                failure.kind, failure.action, because: failure.reason,
                remedy: "\(failure.remedy) Your text is in \(file).")
        }
    }
}
