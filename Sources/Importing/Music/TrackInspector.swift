import Documents
import Formats
import LibraryStore
import Model
import Support
import TextTools

/// Reads the audio files that are new or have changed, with what lies beside them.
struct TrackInspector {
    private static let mostNotices: Int = 20

    private let library: Library
    private let options: Importer.Options
    private let folders: TrackFolders
    private(set) var tracks: Tracks = Tracks()
    /// Lyrics files that are songs of their own after all, since their audio could not be read.
    private(set) var strays: [SourceReader.Batch] = []
    private var problems: [Problem] = []
    private var remarks: [String] = []
    private var copiedCovers: [Path: Path] = [:]

    /// - Parameter areSettled: Whether the files are known to be whole. A recording that is not will change its name
    ///   and its fingerprint, and leave a song without a file behind.
    init(of reader: SourceReader, areSettled: Bool, options: Importer.Options, progress: Progress.Handler) throws {
        library = reader.library
        folders = reader.trackFolders
        self.options = options
        tracks.listed = reader.listedTracks
        tracks.lists = reader.trackLists
        var waiting: [TrackClues] = try library.snapshot {
            try reader.tracks.uniqued().compactMap { try clues(for: $0) }
        }
        if !areSettled && !waiting.isEmpty { leaveOutUnfinished(&waiting) }
        var found: [Path: Result<AudioTags, Failure>] = [:]
        try DocumentPool().readTags(of: waiting.map(\.path)) { path, result in
            progress(Progress("Reading tags", done: found.count, of: waiting.count))
            found[path] = result
        }
        var files: [(path: Path, tags: AudioTags)] = []
        var readable: [TrackClues] = []
        for clues in waiting {
            switch found.removeValue(forKey: clues.path) {
            case .success(let tags):
                files.append((clues.path, tags))
                readable.append(clues)
            case .failure(let failure): try report(failure, of: clues.path)
            case nil: break
            }
        }
        remarks += LegacyTags.decode(&files, encoding: options.parsing.encoding)
        for (clues, file) in zip(readable, files) {
            try Cancellation.check()
            if options.copiesFiles { progress(Progress("Copying", done: tracks.read.count, of: files.count)) }
            switch try Failure.catching({ try draft(of: file.tags, clues: clues) }) {
            case .success(let draft): tracks.read.append(draft)
            case .failure(let failure): try report(failure, of: clues.path)
            }
        }
    }

    func add(to report: inout Importer.Report) {
        report.problems += problems
        let listed: [String] = Array(remarks.uniqued().prefix(Self.mostNotices))
        let more: Int = Set(remarks).count - listed.count
        report.notices += listed + Importer.Report.notice(ofUnshownRemarks: more)
    }

    private mutating func leaveOutUnfinished(_ files: inout [TrackClues]) {
        let drives: SharedDrives = SharedDrives()
        let unfinished: Set<Path> = Set(
            files.map(\.path).filter { file in
                file.status.map { $0.kind == .file && Settling.isBeingWritten(file, status: $0, drives: drives) }
                    == true
            })
        files.removeAll { unfinished.contains($0.path) }
        if let notice = Settling.notice(ofUnfinished: unfinished) { remarks.append(notice) }
    }

    /// Nil if the library has the file as it is.
    private mutating func clues(for path: Path) throws -> TrackClues? {
        try Cancellation.check()
        let lyrics: [Path] = folders.lyrics(of: path)
        let states: [String] = ([path] + lyrics).map { $0.status.map { "\($0.size) \($0.modified)" } ?? "" }
        let stamp: String = TrackRecord.hash(
            of: (states + [folders.cover(of: path)?.text ?? ""]).joined(separator: " "))
        if options.parsing.encoding == nil,
            let song = try library.song(withTrackAt: path, stamp: stamp, asOwnCopy: options.copiesFiles)
        {
            tracks.unchanged.append((path, song))
            return nil
        }
        return TrackClues(path: path, stamp: stamp)
    }

    private mutating func report(_ failure: Failure, of path: Path) throws {
        problems.append(Problem(source: path.description, failure))
        guard let file = folders.lyrics(of: path).first, let drafts = try lyrics(in: file)?.drafts else { return }
        strays.append(SourceReader.Batch(source: file.description, drafts: drafts.filter { !$0.item.creators.isEmpty }))
    }

    /// Nil if it cannot be read, which is reported.
    private mutating func lyrics(in file: Path) throws -> Parsed? {
        let source = Source(name: file.description, location: .file(file))
        let read: Result<Parsed, Failure> = try Failure.catching { [options] in
            guard try file.requireStatus().kind == .file else { return Parsed() }
            return try Format.lyrics.read(file.read(limit: .lyrics), from: source, options: options.parsing)
        }
        switch read {
        case .success(let parsed):
            // An empty one is how some programs mark an instrumental.
            guard !parsed.drafts.isEmpty else { return parsed }
            problems += parsed.problems
            remarks += parsed.notices.filter { $0.hasPrefix(source.name.singleLine) }
            return parsed
        case .failure(let failure):
            problems.append(Problem(source: source.name, failure))
            return nil
        }
    }

    private mutating func draft(of tags: AudioTags, clues original: TrackClues) throws -> Draft {
        let files: [(path: Path, parsed: Parsed?)] = try folders.lyrics(of: original.path).map {
            ($0, try lyrics(in: $0))
        }
        // It is to be read, and reported, again.
        let isUnread: Bool = files.contains { $0.parsed == nil }
        var clues = TrackClues(path: original.path, stamp: isUnread ? "-" : original.stamp)
        clues.lyricsFile = files.first { $0.parsed?.drafts.isEmpty != true }?.path
        let song = TaggedSong(tags, clues: clues, beside: files.compactMap { $0.parsed?.drafts.first?.item })
        if let failure = song.failure { problems.append(Problem(source: clues.path.description, failure)) }
        remarks += song.remarks
        var draft = Draft(song.item, origin: .audio(clues.path))
        draft.track = song.clues
        if !tags.hasCover { draft.item.picture.path = folders.cover(of: clues.path) }
        if options.copiesFiles && !options.isDryRun { try copyFiles(of: &draft.item) }
        return draft
    }

    private mutating func copyFiles(of song: inout Item) throws {
        let store = FileStore(folder: library.folder)
        if let audio = song.mainFile, !library.folder.owns(audio.path) {
            song.mainFile?.path = try store.keepCopy(
                of: audio.path, hash: Digest.of(file: audio.path), fileExtension: audio.fileExtension)
        }
        guard let cover = song.picture.path, let picture = try? PictureFile(checking: cover) else { return }
        song.picture.path =
            try copiedCovers[cover]
            ?? store.keepCopy(of: cover, hash: Digest.of(file: cover), fileExtension: picture.fileExtension)
        copiedCovers[cover] = song.picture.path
    }
}
