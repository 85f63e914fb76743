import Support
import Synchronization

/// How the names in a folder begin. The last folder's are kept, since each of its files may ask.
enum NameStarts {
    /// Enough for a track's number and the mark after it.
    private static let length: Int = 7
    private static let last: Mutex<(folder: Path, modified: Int?, starts: [String])?> = Mutex(nil)

    static func inFolder(_ folder: Path) -> [String] {
        let modified: Int? = folder.status?.modified
        return last.withLock { last in
            if let last, last.folder == folder, last.modified == modified { return last.starts }
            let names: [String] = ((try? folder.children()) ?? []).map(\.name)
            let starts: [String] = names.map { String($0.prefix(length)) }.filter {
                $0.prefix(2).contains(where: \.isNumber)
            }.uniqued()
            last = (folder, modified, starts)
            return starts
        }
    }
}
