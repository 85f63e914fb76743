import LibraryStore
import Model
import Support
import TextTools

/// Imports what a scan of watched folders has found, as one step, and remembers each file with it.
package struct WatchedImport {
    package enum Occasion {
        /// The user begins to follow these.
        case watch([WatchedFolder])
        case rescan
        /// Nobody has asked, so `undo` passes over it and other writers go first.
        case background
    }

    package struct Outcome {
        package var report: Importer.Report = Importer.Report()
        /// The items that the files gave or named.
        package var items: Set<Int> = []
        package var hasLists: Bool = false
    }

    /// The folders changed while their files were being read.
    package struct Overtaken: Error {}

    /// The drafts of the files, and what is to be remembered of each.
    private struct Reading {
        var readers: [SourceReader] = []
        var batches: [SourceReader.Batch] = []
        var tracks: [Tracks] = []
        var files: [WatchedFile] = []
        var tags: [String: [String]] = [:]

        var sounds: [Path: String] {
            tracks.lazy.flatMap(\.read).reduce(into: [:]) { sounds, draft in
                if let path = draft.track?.path { sounds[path] = draft.item.mainFile?.fingerprint }
            }
        }
    }

    private let library: Library
    private let folders: [WatchedFolder]
    private let options: Importer.Options
    private let progress: Progress.Handler

    /// - Parameter folders: Every watched folder. A file has the tags of all that hold it.
    package init(
        library: Library, folders: [WatchedFolder], options: Importer.Options,
        progress: @escaping Progress.Handler = { _ in }
    ) {
        self.library = library
        self.folders = folders
        self.options = options
        self.progress = progress
    }

    package func run(_ scan: FolderScan, on occasion: Occasion) throws -> Outcome {
        var outcome: Outcome = Outcome()
        if scan.hasNews || !occasion.followed.isEmpty { outcome = try takeIn(scan, on: occasion) }
        let others: [Int] = scan.settledItems.subtracting(outcome.items).sorted()
        outcome.report.summary.unchanged += try Cancellation.shielding { try library.count(existingAmong: others) }
        outcome.report.summary.leftRemoved += scan.removedCount
        return outcome
    }

    private func takeIn(_ scan: FolderScan, on occasion: Occasion) throws -> Outcome {
        var report: Importer.Report = Importer.Report(problems: scan.unreadable.map(\.problem))
        let inspector: FileInspector = FileInspector(library: library)
        inspector.textKeeper = options.textKeeper
        try occasion.changing(library) { [stamps = try stampsOfMovedFiles(in: scan)] in try library.remember(stamps) }
        let reading: Reading = try read(scan.arrivals, by: inspector, report: &report)
        report.hasReadableBooks = reading.batches.hasReadableBooks
        let importer: Importer = Importer(library: library, options: options, progress: progress)
        let notes: [NoteBatch] = try importer.withBooksSought(reading.readers.flatMap(\.notes))
        var refusals: [Problem] = []
        var items: [String: [Int]] = [:]
        var displaced: [Int] = []
        report.summary = try occasion.changing(library) {
            try library.takeIn(as: occasion.description, by: occasion.maker, skipsRemoved: true) { transaction in
                try transaction.follow(occasion.followed)
                if occasion.maker != .user, try library.watchedFolders() != folders { throw Overtaken() }
                try library.remember(inspector.stamps)
                items = [:]
                transaction.texts = options.texts()
                transaction.onKeeping = { items[$0, default: []].append($1) }
                transaction.sparesEditedTags = occasion.followed.isEmpty
                refusals = try importer.keep(reading.batches, in: transaction) { reading.tags[$0] ?? [] }
                try transaction.finishList()
                for tracks in reading.tracks {
                    refusals += try transaction.keep(tracks, tags: { reading.tags[$0] ?? [] }, progress: progress)
                }
                displaced = try transaction.displaceFormerBooks(of: reading.files)
                refusals += try importer.keep(notes, in: transaction) { reading.tags[$0] ?? [] }
                for reader in reading.readers {
                    try transaction.keep(reader.heard)
                    for (source, arrangement) in reader.arrangements { try transaction.keep(arrangement, from: source) }
                }
                let files: [WatchedFile] = Self.concluded(
                    reading.files, items, report.problems + refusals + transaction.noteProblems)
                try library.remember(
                    seeing: files + scan.unreadable.map(\.folder), sounds: reading.sounds, forgetting: scan.vanished)
            }
        }
        report.problems += refusals
        report.conclude()
        return Outcome(
            report: report, items: Set(items.values.joined()).union(displaced),
            hasLists: !notes.isEmpty || reading.tracks.contains { !$0.lists.isEmpty }
                || reading.batches.contains { $0.drafts.first?.isGuessed == false })
    }

    /// A hash is far quicker to work out than a book is to read, and with it the book is not read.
    private func stampsOfMovedFiles(in scan: FolderScan) throws -> [FileStamp] {
        let moved: [FolderScan.Arrival] = scan.arrivals.filter { $0.likelyHash != nil }
        return try moved.enumerated().compactMap { number, arrival in
            progress(Progress("Following moved files", done: number, of: moved.count))
            guard try library.knownHash(of: arrival.path, status: arrival.status) == nil,
                case .success(let hash) = try Failure.catching({ try Digest.of(file: arrival.path) }),
                hash == arrival.likelyHash, arrival.path.status == arrival.status
            else { return nil }
            return FileStamp(path: arrival.path, status: arrival.status, hash: hash)
        }
    }

    private func read(_ arrivals: [FolderScan.Arrival], by inspector: FileInspector, report: inout Importer.Report)
        throws -> Reading
    {
        var reading: Reading = Reading()
        var hashes: [Path: String] = [:]
        var own: OwnOutput = OwnOutput(of: library.folder)
        let holders: [[WatchedFolder]] = arrivals.map { arrival in folders.filter { $0.holds(arrival.path) } }
        for takesDocuments in [false, true] {
            var reader: SourceReader = SourceReader(
                options: options.parsing, library: library, isDryRun: false, progress: progress)
            reader.takesDocuments = takesDocuments
            // Any other arrives by itself once it is whole, and finds what lies beside it then.
            reader.isReady = library.hasSeen
            for (arrival, holders) in zip(arrivals, holders)
            where holders.contains(where: \.takesDocuments) == takesDocuments {
                progress(Progress("Looking at files", done: reading.files.count, of: arrivals.count))
                if !own.passesOver(arrival.path, takingDocuments: takesDocuments) {
                    try reader.read(arrival.path, under: holders.first?.path ?? arrival.path.parent)
                }
                reading.files.append(arrival.file)
                reading.tags[arrival.path.description] = holders.flatMap(\.tags).nonEmpty
            }
            report.problems += reader.problems
            report.notices += reader.notices
            report.passedOver.merge(reader.passedOver, uniquingKeysWith: +)
            var options: Importer.Options = options
            options.takesDocuments = takesDocuments
            reading.batches += try DraftCompletion(folder: library.folder, options: options)
                .completed(reader.batches, by: inspector, report: &report, progress: progress)
            let music: TrackInspector = try TrackInspector(
                of: reader, areSettled: true, options: options, progress: progress)
            music.add(to: &report)
            reading.batches += music.strays
            reading.tracks.append(music.tracks)
            reading.readers.append(reader)
        }
        report.notices += own.notices
        for batch in reading.batches {
            guard let draft = batch.drafts.first, draft.isGuessed, let file = draft.item.book?.file else { continue }
            hashes[file.path] = file.hash
        }
        for position in reading.files.indices { reading.files[position].hash = hashes[reading.files[position].path] }
        // A file that has gone meanwhile, perhaps with its drive, has not failed.
        let gone: Set<Path> = Set(reading.files.map(\.path).filter { !$0.exists })
        let goneNames: Set<String> = Set(gone.map(\.description))
        reading.files.removeAll { gone.contains($0.path) }
        report.problems.removeAll { goneNames.contains($0.source) }
        return reading
    }

    /// - Parameter items: By source, as problems are.
    private static func concluded(_ files: [WatchedFile], _ items: [String: [Int]], _ problems: [Problem])
        -> [WatchedFile]
    {
        let messages: [String: String] = Dictionary(problems.map { ($0.source, $0.message) }) { first, _ in first }
        return files.map { original in
            var file: WatchedFile = original
            file.items = items[file.path.description] ?? []
            file.failure = file.items.isEmpty ? messages[file.path.description] : nil
            file.wasForbidden = file.failure != nil && !file.path.isReadable
            return file
        }
    }
}

extension WatchedImport.Occasion {
    fileprivate var followed: [WatchedFolder] {
        if case .watch(let folders) = self { folders } else { [] }
    }

    fileprivate var maker: UndoStep.Maker {
        if case .background = self { .watchedFolder } else { .user }
    }

    fileprivate var description: String { followed.isEmpty ? "rescan" : "watch \(followed.name)" }

    fileprivate func changing<Result>(_ library: Library, _ change: () throws -> Result) throws -> Result {
        try maker == .user ? change() : library.givingWay(change)
    }
}
