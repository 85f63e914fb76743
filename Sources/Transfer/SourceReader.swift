import Formats
import LibraryCore
import Support
import TextTools

/// Turns what the user named into drafts. It does not touch the library.
struct SourceReader {
    /// The drafts of one file or address.
    struct Batch {
        let source: String
        var drafts: [Draft]
    }

    let options: ReadingOptions
    let folder: LibraryFolder
    let progress: Progress.Handler
    private(set) var batches: [Batch] = []
    private(set) var problems: [Problem] = []
    private(set) var notices: [String] = []
    /// Files in a folder that are of no known format.
    private(set) var passedOver: Int = 0

    init(options: ReadingOptions, folder: LibraryFolder, progress: @escaping Progress.Handler) {
        (self.options, self.folder, self.progress) = (options, folder, progress)
    }

    mutating func read(_ name: String) throws {
        let path = Path(name).absolute
        guard path.isFolder else { return try read(path, wasNamed: true) }
        var walk = FolderWalk(excluding: folder.path)
        try walk.enter(path)
        problems += walk.problems
        for (number, file) in walk.files.enumerated() {
            progress(Progress("Looking at files", done: number, of: walk.files.count))
            try read(file, wasNamed: false)
        }
    }

    private mutating func read(_ path: Path, wasNamed: Bool) throws {
        let source = Source(name: path.description, location: .file(path))
        switch try Failure.catching({ try parse(path, as: source, wasNamed: wasNamed) }) {
        case .success(let parsed?):
            batches.append(Batch(source: source.name, drafts: parsed.drafts))
            problems += parsed.problems
            notices += parsed.notices
        case .success(nil) where !wasNamed:
            passedOver += 1
        case .success(nil):
            problems.append(Problem(source: source.name, Self.unknownFormat(source.name)))
        case .failure(let failure):
            problems.append(Problem(source: source.name, failure))
        }
    }

    /// Nil for a file of no known format.
    private func parse(_ path: Path, as source: Source, wasNamed: Bool) throws -> Parsed? {
        try Interruption.check()
        guard try path.requireStatus().kind == .file else {
            // A pipe can be read only once.
            let bytes = try path.read(limit: .list)
            let format = Format.recognise(start: bytes, fileName: path.name)
            return format == .pdf ? nil : try format?.read(bytes, from: source, options: options)
        }
        // A PDF is left for the examiner, which need not open one that is unchanged.
        if path.fileExtension == "pdf" { return Self.guess(for: path) }
        let recognised = Format.recognise(start: try path.readStart(count: Format.startSize), fileName: path.name)
        guard let format = recognised ?? (wasNamed ? intendedFormat(of: path) : nil) else { return nil }
        if format == .pdf { return Self.guess(for: path) }
        return try format.read(path.read(limit: format.limit), from: source, options: options)
    }

    /// What a file that the user named was meant to be, so that its reader can say what is wrong with it.
    private func intendedFormat(of path: Path) -> Format? { path.fileExtension == "json" ? .feed : nil }

    private static func guess(for pdf: Path) -> Parsed {
        var draft = Draft(Item(title: pdf.stem, content: .book(Book(file: BookFile(path: pdf)))))
        draft.isGuessed = true
        var parsed = Parsed()
        parsed.drafts = [draft]
        return parsed
    }

    private static func unknownFormat(_ name: String) -> Failure {
        Failure(
            .invalid, "import \(name)", because: "it is empty or in no format that Shelf knows",
            remedy: "See `help import` for the formats. For plain lyrics, use `add song --file`.")
    }
}
