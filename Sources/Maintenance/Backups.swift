import Glibc
import LibraryStore
import Model
import Support
import TextTools

/// Snapshots of a library: a folder with `library.sqlite` and `files/`, which is itself a library.
package struct Backups {
    package struct Snapshot {
        package let path: Path
        package let fileCount: Int
        /// Files that the library names but no longer has whole.
        package let missingCount: Int
    }

    package struct Restoration {
        /// Where the state before was saved, unless the library was new.
        package let previous: Path?
        package let missingCount: Int
    }

    private let folder: LibraryFolder
    private let progress: Progress.Handler

    package init(of folder: LibraryFolder, progress: @escaping Progress.Handler = { _ in }) {
        self.folder = folder
        self.progress = progress
    }

    /// Appears whole or not at all.
    /// - Parameter chosen: A new or empty folder to be the snapshot, or any other folder to hold it.
    package func make(of library: Library, at chosen: Path?) throws -> Snapshot {
        guard let chosen = chosen.map({ $0.resolved ?? $0.absolute }) else {
            return try snapshot(of: library, to: unusedName("backup"))
        }
        guard chosen.exists else { return try snapshot(of: library, to: chosen) }
        guard chosen.isFolder, !LibraryFolder(chosen).catalogue.exists else {
            throw Failure(
                .file, "back up to \(chosen)", because: "something is there already", remedy: "Choose a new name.")
        }
        let isUsable =
            try chosen.children().isEmpty && chosen != .current && chosen.parent.isWritable && !chosen.isMountPoint
        return try snapshot(of: library, to: isUsable ? chosen : unusedName("shelf-backup", in: chosen))
    }

    /// Checks the snapshot, saves the present state, and then changes the library in one step.
    /// - Parameter source: A snapshot's folder, or one of the `.sqlite` files in `backups/`.
    package func restore(from source: Path) throws -> Restoration {
        let copy = source.isFolder ? LibraryFolder(source).catalogue : source.absolute
        if case .failure(let failure) = try Failure.catching({ try copy.requireStatus() }) {
            guard source.isFolder, failure.kind == .notFound else { throw failure }
            throw Failure(
                .notFound, "restore \(source)", because: "it holds no \(copy.name), so it is not itself a backup",
                remedy: "Name the folder that `backup` printed, or one of the backups in \(folder.backups).")
        }
        guard copy.status?.identity != folder.catalogue.status?.identity else {
            throw Failure(
                .invalid, "restore \(source)", because: "that is the library itself", remedy: "Name a backup.")
        }
        progress(Progress("Checking the backup"))
        try Library.check(copy: copy)
        let files = try checkedFiles(in: LibraryFolder(copy.parent))
        let present = try openUnlessDamaged()

        // Opening the copy in a place of its own upgrades it there, if an older Shelf made it.
        let staging = LibraryFolder(folder.catalogue.temporarySibling)
        defer { try? staging.path.remove() }
        try staging.path.createFolder()
        for suffix in ["", "-wal"] where copy.suffixed(suffix).exists {
            try copy.suffixed(suffix).copyAtomically(to: staging.catalogue.suffixed(suffix))
        }
        let restored = try Library(staging, isCopy: true, progress: progress)
        try restored.reserveIDs(upTo: idsKnownToBackups())

        let store = FileStore(folder: folder)
        let claim = try store.claim()
        defer { claim.close() }
        for file in files where try !store.isSound(folder.files.appending(file.name)) { try store.putBack(file) }
        let missing = try restored.ownFileNames().filter { try !store.recover($0) }
        for spare in try restored.filesSetAside() where FileStore.isNamedByContent(spare) {
            _ = try store.recover(spare.name)
        }

        var previous: Path?
        if let present {
            try present.replaceContent(with: restored) { previous = try saveState(of: $0) }
        } else {
            try restored.reserveIDs(upTo: IDCounters(inRemainsOf: [folder.catalogue]))
            previous = try saveState(of: nil)
            // The old log goes only once the new file is written, so that a full disk changes nothing.
            let replacement = staging.path.appending("replacement.sqlite")
            try restored.saveCopy(to: replacement)
            for suffix in ["-wal", "-shm", "-journal"] { try folder.catalogue.suffixed(suffix).remove() }
            try replacement.move(to: folder.catalogue)
        }
        return Restoration(previous: previous, missingCount: missing.count)
    }

    /// A library that is damaged or lost may not know which ids it gave out, but its backups know most of them.
    private func idsKnownToBackups() -> IDCounters {
        let copies = ((try? folder.backups.children()) ?? []).filter { !$0.isTemporary }.map {
            $0.isFolder ? LibraryFolder($0).catalogue : $0
        }
        return IDCounters(inRemainsOf: copies)
    }

    private func snapshot(of library: Library, to destination: Path, linking: Bool = false) throws -> Snapshot {
        try destination.parent.createFolder()
        let draft = LibraryFolder(destination.temporarySibling)
        defer { try? draft.path.remove() }
        try draft.files.createFolder()
        chmod(draft.path.text, 0o700)
        progress(Progress("Copying the library"))
        // A file is in place before the database names it, so every file that this copy names is there by now.
        try library.saveCopy(to: draft.catalogue)
        let store = FileStore(folder: folder)
        let files = try store.files()
        for (number, file) in files.enumerated() {
            progress(Progress("Copying files", done: number, of: files.count))
            let copy = draft.files.appending(file.name)
            // With a damaged file in it, `restore` would refuse the whole snapshot.
            guard !(linking && file.link(as: copy)), try store.isSound(file) else { continue }
            try file.copyAtomically(to: copy)
        }
        try Library.check(copy: draft.catalogue)
        let missing = try Library.ownFileNames(inNewCopy: draft.catalogue).filter { !draft.files.appending($0).exists }
        let fileCount = try draft.files.children().count
        try draft.path.move(to: destination)
        return Snapshot(path: destination, fileCount: fileCount, missingCount: missing.count)
    }

    private func checkedFiles(in snapshot: LibraryFolder) throws -> [Path] {
        let store = FileStore(folder: snapshot)
        let files = try store.files().filter(FileStore.isNamedByContent)
        if let damaged = try files.first(where: { try !store.isSound($0) }) {
            throw Failure(
                .damaged, "restore \(snapshot.path)", because: "its file \(damaged.name) is damaged",
                remedy: "Your library was not touched. Try another backup, or delete that file to restore without it.")
        }
        return files
    }

    private func openUnlessDamaged() throws -> Library? {
        do {
            let library = try Library(folder, progress: progress)
            try library.checkIntegrity()
            return library
        } catch let failure as Failure where failure.kind == .damaged {
            return nil
        }
    }

    /// A damaged database is kept byte for byte, since something may yet be got out of it.
    private func saveState(of library: Library?) throws -> Path? {
        let destination = unusedName("before-restore")
        if let library {
            let isNew = try library.isEmpty() && library.steps().isEmpty && library.heardCount() == 0
            return isNew ? nil : try snapshot(of: library, to: destination, linking: true).path
        }
        try destination.createFolder()
        for file in ["", "-wal"].map(folder.catalogue.suffixed) where file.exists {
            try file.copyAtomically(to: destination.appending(file.name))
        }
        return destination
    }

    private func unusedName(_ prefix: String, in place: Path? = nil) -> Path {
        let first = (place ?? folder.backups).appending("\(prefix)-\(Timestamp.now.formatted("%Y-%m-%d-%H%M%S"))")
        return first.exists ? (2...).lazy.map { first.suffixed("-\($0)") }.first { !$0.exists } ?? first : first
    }
}
