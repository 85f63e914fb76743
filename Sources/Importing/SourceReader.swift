import Documents
import Formats
import LibraryStore
import Model
import Support
import TextTools

/// Turns what the user named into drafts.
///
/// It changes no item, though a book at a web address is downloaded into `files/`.
struct SourceReader {
    /// The drafts of one file or address.
    struct Batch {
        let source: String
        var drafts: [Draft]
    }

    let options: ParsingOptions
    let library: Library
    let isDryRun: Bool
    let progress: Progress.Handler
    /// Whether text, Markdown and HTML files are books.
    var takesDocuments: Bool = false
    private(set) var batches: [Batch] = []
    private(set) var notes: [NoteBatch] = []
    private(set) var heard: [HeardSong] = []
    private(set) var arrangements: [(source: String, arrangement: Arrangement)] = []
    private(set) var problems: [Problem] = []
    private(set) var notices: [String] = []
    /// Audio files, which are read later and all together. One may be here twice.
    private(set) var tracks: [Path] = []
    private(set) var listedTracks: [Tracks.Listed] = []
    private(set) var trackLists: [(file: Path, wasNamed: Bool, list: TrackList)] = []
    let trackFolders: TrackFolders = TrackFolders()
    /// The files that the user has named, so that lyrics which are named with their audio go with it.
    var named: Set<Path> = []
    /// Whether a track may be read for the sake of the lyrics or the cover beside it.
    var isReady: (Path) throws -> Bool = { _ in true }
    /// It is no e-reader's own, which need not be asked again for each of its tracks.
    private var lastMusicFolder: Path?
    private var unrecognised: [Path] = []
    /// Whether a folder that was named is a mounted e-reader.
    private(set) var hasReadDevice: Bool = false
    private var device: EReader = EReader()

    init(options: ParsingOptions, library: Library, isDryRun: Bool, progress: @escaping Progress.Handler) {
        self.options = options
        self.library = library
        self.isDryRun = isDryRun
        self.progress = progress
    }

    /// Files in a folder that are of no known format, by their extensions. An entry's cover or file is not among them.
    var passedOver: [String: Int] {
        guard !unrecognised.isEmpty else { return [:] }
        let items = batches.lazy.flatMap(\.drafts).map(\.item)
        let used = Set(items.flatMap { $0.files.map(\.path) + ($0.picture.path.map { [$0] } ?? []) })
        return unrecognised.filter { !used.contains($0) }.reduce(into: [:]) { $0[$1.fileExtension, default: 0] += 1 }
    }

    mutating func read(_ name: String) throws {
        if Address(name) != nil && !Path(name).exists {
            let web = AddressReader(options: options, library: library, isDryRun: isDryRun, progress: progress)
            return try take(
                from: Address.withoutPassword(name), wasNamed: true, Failure.catching { try web.read(name) })
        }
        let path = Path(name).absolute
        guard path.isFolder else { return try read(path, wasNamed: true) }
        var walk = FolderWalk(excluding: library.folder.path, standIn: PeerLibrary.calibreDatabase)
        if device.isDevice(path) { hasReadDevice = true }
        for folder in [path] + EReader.hiddenFolders(in: path) { try walk.enter(folder) }
        problems += walk.unreadable.map { Problem(source: $0.folder.description, $0.failure) }
        for (number, file) in walk.files.enumerated() {
            progress(Progress("Looking at files", done: number, of: walk.files.count))
            try read(file, under: path)
        }
    }

    /// A file that was found in a folder.
    mutating func read(_ file: Path, under folder: Path) throws {
        let isTrack: Bool = TrackFolders.isTrack(file)
        if isTrack && file.parent == lastMusicFolder { return tracks.append(file) }
        guard !device.ownsFile(file, under: folder) else { return }
        if isTrack { lastMusicFolder = file.parent }
        try read(file, wasNamed: false)
    }

    private mutating func read(_ path: Path, wasNamed: Bool) throws {
        if TrackFolders.isTrack(path) { return tracks.append(path) }
        if let served = trackFolders.tracks(servedBy: path).filter({ !wasNamed || named.contains($0) }).nonEmpty {
            tracks += try served.filter(isReady)
            return
        }
        let source = Source(name: path.description, location: .file(path))
        let playlist = try? Self.trackList(in: path, options: options)
        if let list = playlist?.list {
            trackLists.append((path, wasNamed, list))
            tracks += list.entries.map(\.path).filter { TrackFolders.isTrack($0) && $0.exists }
            guard playlist?.hasStreams == true else { return }
        }
        var result: Result<Parsed?, Failure> = try Failure.catching { try parse(path, as: source, wasNamed: wasNamed) }
        if let list = playlist?.list, case .success(var stations?) = result {
            let lines: Set<Int?> = Set(list.entries.map(\.line))
            stations.problems.removeAll { lines.contains($0.line) }
            result = .success(stations)
        }
        take(from: source.name, wasNamed: wasNamed, result)
    }

    /// What is wrong with an M3U file is left for the reader of station lists to say.
    private static func trackList(in path: Path, options: ParsingOptions) throws -> (list: TrackList, hasStreams: Bool)?
    {
        guard ["m3u", "m3u8"].contains(path.fileExtension), options.kind != .station, path.status?.kind == .file
        else { return nil }
        return try TrackListReader.read(path.read(limit: .list), at: path, encoding: options.encoding)
    }

    private mutating func take(from name: String, wasNamed: Bool, _ result: Result<Parsed?, Failure>) {
        switch result {
        case .success(let parsed?):
            func isListed(_ draft: Draft) -> Bool {
                draft.item.song?.audio != nil && draft.origin?.source == Origin.beetsSource
            }
            let listed: [Draft] = parsed.drafts.filter(isListed)
            batches.append(
                Batch(source: name, drafts: listed.isEmpty ? parsed.drafts : parsed.drafts.filter { !isListed($0) }))
            listedTracks += listed.map { Tracks.Listed(source: name, draft: $0) }
            tracks += listed.compactMap(\.item.mainFile?.path)
            if !parsed.notes.isEmpty { notes.append(NoteBatch(source: name, notes: parsed.notes)) }
            heard += parsed.heard
            if !parsed.arrangement.isEmpty { arrangements.append((name, parsed.arrangement)) }
            problems += parsed.problems
            // The files of one folder may all say the same.
            notices += parsed.notices.filter { !notices.suffix(20).contains($0) }
        case .success(nil) where !wasNamed:
            unrecognised.append(Path(name))
        case .success(nil):
            problems.append(Problem(source: name, .unknownFormat(name)))
        case .failure(let failure):
            problems.append(Problem(source: name, failure))
        }
    }

    /// Nil for a file of no known format.
    private func parse(_ path: Path, as source: Source, wasNamed: Bool) throws -> Parsed? {
        try Cancellation.check()
        guard try path.requireStatus().kind == .file else {
            // A pipe can be read only once.
            let bytes = try path.read(limit: .list)
            let format = Format.recognise(start: bytes, fileName: path.name)
            return format == .pdf ? nil : try format?.read(bytes, from: source, options: options)
        }
        // A book is left for the inspector, which need not open one that is unchanged.
        if isNamedAsBook(path) && !Self.holdsHighlights(path) { return Self.guess(for: path) }
        // calibre keeps a book as it was before a conversion, as `.original_epub` and the like.
        if !wasNamed && path.fileExtension.hasPrefix("original_") { return nil }
        let start = try path.readStart(count: Format.startSize)
        if let shown = FileFormat(start: start), DocumentFormats.canRead(shown) { return Self.guess(for: path) }
        // An EPUB need not show what it is at its start. In a folder, though, most archives are no books.
        if wasNamed && FileFormat.isZip(start) && ["zip", ""].contains(path.fileExtension) {
            return Self.guess(for: path)
        }
        if path.fileExtension == "acsm" {
            let failure = Failure.adobeTicket(source.name)
            if wasNamed { throw failure }
            var parsed = Parsed()
            parsed.notices = ["\(source.name.singleLine): \(failure.reason). \(failure.remedy)"]
            return parsed
        }
        if PeerLibrary.isDatabase(start) { return try PeerLibrary.read(path) }
        let recognised = Format.recognise(start: start, fileName: path.name)
        let intended: Format? = recognised ?? (wasNamed ? intendedFormat(of: path) : nil)
        guard let format = intended ?? (TrackTexts.includes(path) ? .lyrics : nil) else { return nil }
        if format == .pdf { return Self.guess(for: path) }
        var parsed: Parsed = try format.read(path.read(limit: format.limit), from: source, options: options)
        parsed.situateNotes(in: path, of: format)
        return parsed
    }

    /// What a file that the user named was meant to be, so that its reader can say what is wrong with it.
    private func intendedFormat(of path: Path) -> Format? {
        switch path.fileExtension {
        case "json": .feed
        case "csv", "tsv": .table
        default: options.kind.map { $0 == .song ? .lyrics : .table }
        }
    }

    private func isNamedAsBook(_ path: Path) -> Bool {
        // Programs for the Palm have that extension too.
        guard let format = FileFormat.named(by: path), path.fileExtension != "prc" else { return false }
        return DocumentFormats.canRead(format) && (takesDocuments || !format.isDocument)
    }

    /// A text file of clippings is no book, even where text files are.
    private static func holdsHighlights(_ path: Path) -> Bool {
        guard FileFormat.named(by: path) == .text, let start = try? path.readStart(count: Format.startSize) else {
            return false
        }
        return [.clippings, .bookmarks].contains(Format.recognise(start: start, fileName: path.name))
    }

    private static func guess(for file: Path) -> Parsed {
        var draft = Draft(Item(title: file.stem, content: .book(Book(file: ItemFile(path: file)))))
        draft.isGuessed = true
        draft.clues = FileClues(path: file)
        var parsed = Parsed()
        parsed.drafts = [draft]
        return parsed
    }
}

extension [SourceReader.Batch] {
    /// Whether any book has a main file that has been inspected, and so may have pages to index.
    var hasReadableBooks: Bool { contains { $0.drafts.contains { $0.item.book?.file?.hash != nil } } }
}
