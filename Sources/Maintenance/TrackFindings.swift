import LibraryStore
import Model
import Support
import TextTools

extension Doctor {
    /// One finding for all missing audio, since a drive that is away takes thousands of files with it.
    static func findings(aboutTracksOf library: Library) throws -> [Finding] {
        let missing: [Item] = try library.items(library.songsWithMissingAudio(), withDetails: false).filter {
            $0.mainFile.map { library.folder.owns($0.path) } == false
        }
        guard let first = missing.first, let path = first.mainFile?.path else { return [] }
        let message: String =
            missing.count == 1
            ? "The audio of song \(first.id), \(first.title.quoted), is missing: \(path)."
            : "The audio of \(missing.count.counted("song")) is missing, such as \(path)."
        let remedy: String = "Mount its drive, or import it from where it is now. `songs is:missing` lists such songs."
        return [Finding(area: .files, message: message, remedy: remedy)]
    }
}
