import Support
import Synchronization

/// Text files such as `02. Two.txt`. Chapters and notes are named so too, so only a song beside them makes them songs.
package enum TrackTexts {
    /// The last folder's answer is kept, since each of its files may ask.
    private static let last: Mutex<(folder: Path, modified: Int?, holdsTracks: Bool)?> = Mutex(nil)

    package static func includes(_ file: Path) -> Bool {
        file.fileExtension == "txt" && isNumbered(file) && holdsTracks(file.parent)
    }

    private static func isNumbered(_ file: Path) -> Bool {
        SongFileName(file.stem) { NameStarts.inFolder(file.parent) }.track != nil
    }

    private static func holdsTracks(_ folder: Path) -> Bool {
        let modified: Int? = folder.status?.modified
        return last.withLock { last in
            if let last, last.folder == folder, last.modified == modified { return last.holdsTracks }
            let holdsTracks: Bool = ((try? folder.children()) ?? []).contains { file in
                let isDashed: Bool =
                    file.fileExtension == "txt" && SongFileName.halves(of: Bytes(file.stem.utf8)) != nil
                return (isDashed || file.fileExtension == "lrc") && isNumbered(file)
            }
            last = (folder, modified, holdsTracks)
            return holdsTracks
        }
    }
}
