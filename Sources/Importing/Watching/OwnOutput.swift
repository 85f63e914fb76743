import Formats
import LibraryStore
import Model
import Support
import TextTools

/// Finds Shelf's exports and backups in watched folders. They show the library as it was, so taking them in would
/// bring back what has since been removed, and double what has been edited.
struct OwnOutput {
    private let folder: LibraryFolder
    private lazy var log: ExportLog = ExportLog(of: folder)
    private var exports: [Path] = []
    private var backups: Set<Path> = []

    init(of folder: LibraryFolder) { self.folder = folder }

    var notices: [String] {
        [
            Self.name(exports).map { "Passed over \($0), which Shelf exported. `import` takes an export in." },
            Self.name(backups.sorted()).map { "Passed over \($0), where Shelf keeps a backup or a library." },
        ].compactMap(\.self)
    }

    mutating func passesOver(_ path: Path, takingDocuments: Bool) -> Bool {
        let library: LibraryFolder = LibraryFolder(path.parent)
        let outer: LibraryFolder = LibraryFolder(path.parent.parent)
        if path == library.catalogue || (path.parent == outer.files && outer.catalogue.exists) {
            backups.insert(path == library.catalogue ? library.path : outer.path)
            return true
        }
        if log.hasNotes(path) {
            exports.append(path)
            return true
        }
        // An exported book is a copy like any other.
        if let format = FileFormat.named(by: path), takingDocuments || !format.isDocument { return false }
        guard let start = try? path.readStart(count: Format.startSize),
            let format = Format.recognise(start: start, fileName: path.name), format != .pdf,
            format == .archive || log.has(path)
        else { return false }
        exports.append(path)
        return true
    }

    private static func name(_ paths: [Path]) -> String? {
        paths.first.map {
            $0.abbreviated.singleLine + (paths.count > 1 ? " and \((paths.count - 1).grouped) more" : "")
        }
    }
}
