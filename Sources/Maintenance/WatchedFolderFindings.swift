import LibraryStore
import Model
import Support
import TextTools

extension Doctor {
    /// These are only noted, since nothing is wrong with the library.
    static func findings(inFoldersOf library: Library) throws -> [Finding] {
        let away: [Finding] = try library.watchedFolders().compactMap { watched in
            let presence: WatchedFolder.Presence = try library.presence(of: watched)
            guard presence != .present else { return nil }
            return Finding(
                area: .folders,
                message: "The watched folder \(watched.path) is \(presence == .empty ? "empty" : "not there").",
                remedy: "Mount its drive, or stop following it with `unwatch`. Its books are kept either way.")
        }
        let failed: [Finding] = try library.failuresInWatchedFolders().filter(\.file.exists).map { file, message in
            let isNamed: Bool = message.contains(file.absolute.description)
            return Finding(
                area: .folders, message: (isNamed ? "" : "\(file): ") + message,
                remedy: "It is in a watched folder, and is tried again when it changes.")
        }
        return away + failed
    }
}
