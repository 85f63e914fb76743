import LibraryStore
import Model
import Support
import TextTools

/// Finds what is wrong with a library, and mends what can be mended without losing anything.
package struct Doctor {
    package struct Finding {
        package enum Area: String { case database, files, index, strays, programs, settings, folders }

        package let area: Area
        package let message: String
        package let remedy: String
        package var isFixed: Bool = false

        /// A missing helper program is no fault of the library, nor is what happens in a watched folder.
        package var isOnlyNoted: Bool { area == .programs || area == .folders }
    }

    /// A temporary file younger than this may be another process's work in progress.
    private static let abandonedAfterSeconds: Int = 600
    private static let fixAdvice: String = "`doctor --fix` mends it."

    private let folder: LibraryFolder
    private let derivedData: any DerivedData
    private let fixes: Bool
    private let progress: Progress.Handler
    private var findings: [Finding] = []

    package init(
        of folder: LibraryFolder, derivedData: any DerivedData, fixes: Bool,
        progress: @escaping Progress.Handler = { _ in }
    ) {
        self.folder = folder
        self.derivedData = derivedData
        self.fixes = fixes
        self.progress = progress
    }

    /// - Parameter notice: As for opening the library.
    package mutating func examine(notice: @escaping (String) -> Void) throws -> [Finding] {
        progress(Progress("Checking the database"))
        do {
            let library = try Library(folder, notice: notice, progress: progress)
            try library.checkIntegrity()
            if try !library.isWordIndexSound() {
                try note(
                    .database, "The word index of titles and lyrics is out of step.", fix: library.rebuildWordIndex)
            }
            try checkOwnFiles(library)
            try checkUsersFiles(library)
            findings += try Self.findings(aboutTracksOf: library)
            try checkPageIndex(library)
            try library.unlessFilesAreBeingAdded { try checkStrays(library) }
            findings += try Self.findings(inFoldersOf: library)
        } catch let failure as Failure where failure.kind != .cancelled {
            findings.append(Finding(area: .database, failure))
        }
        if !folder.isWritable {
            findings.append(
                Finding(
                    area: .database, message: "The library is read-only.",
                    remedy: "Check the permissions of \(folder.path)."))
        }
        checkSettings()
        findings += Self.findingsAboutMissingParts()
        return findings
    }

    /// Records a fault, and tries `fix` if mending was asked for.
    private mutating func note(_ area: Finding.Area, _ message: String, fix: () throws -> Void) throws {
        var finding = Finding(area: area, message: message, remedy: Self.fixAdvice)
        if fixes {
            switch try Failure.catching(fix) {
            case .success: finding.isFixed = true
            case .failure(let failure):
                finding = Finding(
                    area: area, message: message, remedy: "It could not be mended: \(failure.reason). \(failure.remedy)"
                )
            }
        }
        findings.append(finding)
    }

    private mutating func checkSettings() {
        do {
            findings += try SettingsFile(in: folder).problems.map {
                Finding(area: .settings, message: $0.message, remedy: $0.remedy)
            }
        } catch {
            findings.append(Finding(area: .settings, error))
        }
    }

    private mutating func checkOwnFiles(_ library: Library) throws {
        let store = FileStore(folder: folder)
        let names = try (library.ownFileNames() + library.filesSetAside().filter(folder.owns).map(\.name)).uniqued()
        var owners: [Path: Int]?
        for (number, name) in names.enumerated() {
            progress(Progress("Checking files", done: number, of: names.count))
            let file = folder.files.appending(name)
            guard try !store.isSound(file) else { continue }
            owners = try owners ?? library.allBookFiles().reduce(into: [:]) { $0[$1.file.path] = $1.id }
            let owner = try owners?[file].flatMap(library.item).map { " of \($0.title.quoted)" } ?? ""
            try note(.files, "Shelf's own copy\(owner) is \(file.exists ? "damaged" : "missing"): \(file).") {
                guard try !store.recover(name, evenIfPresent: true) else { return }
                throw Failure(
                    .notFound, "mend it", because: "no backup has it",
                    remedy: "Delete it if it is there, and `fetch` or `import --copy` it again.")
            }
        }
    }

    private mutating func checkUsersFiles(_ library: Library) throws {
        var changed: [(subject: String, path: Path)] = []
        var moved: [(subject: String, item: Item)] = []
        try library.forEachItem(library.booksWithFiles()) { item in
            for file in item.files where !folder.owns(file.path) {
                let isOnly = item.files.count == 1
                let subject = "The \(isOnly ? "" : "\(file.format) ")file of book \(item.id), \(item.title.quoted),"
                if try library.survivingCopy(of: file) != nil {
                    moved.append((subject, item))
                } else if !file.path.exists {
                    let removal = isOnly ? "" : " `edit \(item.id) --remove-file \(file.format.name)` lets it go."
                    findings.append(
                        Finding(
                            area: .files, message: "\(subject) is missing: \(file.path).",
                            remedy: "Mount its drive, or import the file from where it is now." + removal))
                } else if try !library.isIntact(file) {
                    changed.append((subject, file.path))
                }
            }
        }
        for (subject, item) in moved {
            try note(.files, "\(subject) is missing, but an identical copy is there.") {
                _ = try library.withSurvivingCopy(item)
            }
        }
        for (subject, path) in changed {
            try note(.files, "\(subject) has changed: \(path).") {
                [derivedData] in
                if let problem = try derivedData.importAgain(path, into: library) {
                    throw Failure(.damaged, "mend it", because: "it cannot be imported", remedy: problem.message)
                }
            }
        }
    }

    private mutating func checkPageIndex(_ library: Library) throws {
        let derivedData = derivedData
        let condition: IndexCondition
        switch try Failure.catching({ try derivedData.checkIndex(of: library) }) {
        case .success(let found): condition = found
        case .failure(let failure) where failure.kind != .damaged:
            return findings.append(Finding(area: .index, failure))
        case .failure(let damage):
            return try note(.index, "The page index is damaged.") {
                try derivedData.updateIndex(of: library, after: damage)
            }
        }
        let waiting = try condition.waiting.filter(library.isIntact)
        if !waiting.isEmpty {
            try note(.index, "The page index is stale: it lacks \(waiting.count.counted("book")).") {
                try derivedData.updateIndex(of: library, after: nil)
            }
        }
        for (file, reason) in condition.failures {
            findings.append(
                Finding(
                    area: .index, message: "\(file) could not be indexed: \(reason).",
                    remedy: "`index --retry` tries again."))
        }
    }

    private mutating func checkStrays(_ library: Library) throws {
        let store = FileStore(folder: folder)
        let named = Set(try library.ownFileNames())
        var strays = try store.files().filter { !named.contains($0.name) }
        if !strays.isEmpty {
            let undoable = try library.undoableOwnFiles()
            strays.removeAll { undoable.contains($0.name) }
        }
        for file in strays {
            try note(.strays, "A stray file belongs to no item: \(file).") {
                try store.strays.createFolder()
                let place = store.strays.appending(file.name)
                try file.move(to: place.exists ? place.suffixed(".\(String.randomHex(bytes: 4))") : place)
            }
        }
        let oldest = (Timestamp.now.seconds - Self.abandonedAfterSeconds) * 1_000_000_000
        let temporary = [folder.path, folder.files, folder.backups].flatMap { (try? $0.children()) ?? [] }.filter(
            \.isTemporary)
        for file in temporary + ((try? folder.downloads.children()) ?? []) where file.status?.modified ?? .max < oldest
        {
            try note(.strays, "An unfinished download or copy was left behind: \(file).", fix: file.remove)
        }
    }
}

extension Doctor.Finding {
    fileprivate init(area: Area, _ failure: Failure) {
        self.init(area: area, message: "Could not \(failure.action): \(failure.reason).", remedy: failure.remedy)
    }
}
