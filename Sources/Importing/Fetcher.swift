import Formats
import Glibc
import LibraryStore
import Model
import Services
import Support
import TextTools

/// Downloads books and pictures into `files/`. Each is checked before the library hears of it.
package struct Fetcher {
    package struct Report {
        package var fileCount: Int = 0
        package var problems: [Problem] = []
        /// The first of the problems.
        package var failure: Failure?
        package var wasInterrupted: Bool = false
    }

    private struct Job {
        let url: String
        let isBook: Bool
        /// More than one, where they share an address.
        var items: [Item]
    }

    private let library: Library
    private let progress: Progress.Handler

    package init(library: Library, progress: @escaping Progress.Handler = { _ in }) {
        self.library = library
        self.progress = progress
    }

    /// Whether the book has no main file to read, and an address that may give a format which it lacks.
    package static func lacksFile(_ item: Item) -> Bool { lacksMainFile(item) && heldFormat(atAddressOf: item) == nil }

    private static func lacksMainFile(_ item: Item) -> Bool {
        item.book?.url != nil && item.book?.file?.path.exists != true
    }

    private static func heldFormat(atAddressOf item: Item) -> FileFormat? {
        item.url.flatMap(FileFormat.named(byAddress:)).flatMap { item.hasFileOnDisk(ofFormat: $0) ? $0 : nil }
    }

    private static func refusal(toReplace format: FileFormat, of item: Item) -> Failure {
        Failure(
            .duplicate, "fetch the missing file of \(item.title.quoted)",
            because: "its address gives \(format.withArticle), and the book has one already",
            remedy: "`edit \(item.id) --main \(format.name)` makes that the file to read.")
    }

    /// Whatever has arrived whole is kept, even if the rest fails or is cancelled.
    package func fetch(_ items: [Item], withPictures: Bool = true) throws -> Report {
        let jobs =
            Self.jobs(items.filter(Self.lacksFile), isBook: true)
            + Self.jobs(items.filter { withPictures && $0.picture.path?.exists != true }, isBook: false)
        var report = Report()
        for item in items where Self.lacksMainFile(item) {
            guard let format = Self.heldFormat(atAddressOf: item) else { continue }
            let failure: Failure = Self.refusal(toReplace: format, of: item)
            report.failure = report.failure ?? failure
            report.problems.append(Problem(source: Address.withoutPassword(item.url ?? ""), failure))
        }
        var files: [Int: ItemFile] = [:]
        var pictures: [Int: Path] = [:]
        do {
            try download(jobs.map { ($0.url, $0.isBook) }) { position, result in
                let job = jobs[position]
                let outcome = try Failure.catching {
                    let file =
                        try job.isBook
                        ? keepBook(result.get(), from: job.url, for: job.items).file
                        : ItemFile(path: keepPicture(result.get(), from: job.url))
                    for item in job.items {
                        if job.isBook { files[item.id] = file } else { pictures[item.id] = file.path }
                    }
                }
                guard case .failure(let cause) = outcome else {
                    report.fileCount += 1
                    return
                }
                let noun = job.isBook ? FileFormat.named(byAddress: job.url)?.description ?? "file" : "picture"
                let failure = cause.during("fetch the \(noun) of \(job.items[0].title.quoted)")
                report.failure = report.failure ?? failure
                report.problems.append(Problem(source: Address.withoutPassword(job.url), failure))
            }
        } catch let failure as Failure where failure.kind == .cancelled {
            report.wasInterrupted = true
        }
        if report.fileCount > 0 { try Cancellation.shielding { try library.attach(files, pictures: pictures) } }
        return report
    }

    /// One file that is not yet any book's. Its title is empty if it has none of its own.
    func book(at url: String) throws -> FileInspector.Finding {
        var finding: FileInspector.Finding?
        try download([(url, true)]) { _, result in finding = try keepBook(result.get(), from: url) }
        guard let finding else { throw Failure.cancelled }
        return finding
    }

    private static func jobs(_ items: [Item], isBook: Bool) -> [Job] {
        let address: (Item) -> String? = { isBook ? $0.url : $0.picture.url }
        let groups = Dictionary(grouping: items, by: address)
        return items.compactMap(address).uniqued().map { Job(url: $0, isBook: isBook, items: groups[$0] ?? []) }
    }

    private func download(_ files: [(url: String, isBook: Bool)], each: (Int, Result<Path, Failure>) throws -> Void)
        throws
    {
        guard !files.isEmpty else { return }
        let folder = library.folder.downloads
        try folder.createFolder()
        // Two processes must not append to one partial file.
        let lock = try Descriptor(folder, flags: O_RDONLY)
        defer { lock.close() }
        while !lock.lockIfFree() {
            progress(Progress("Waiting for another Shelf's downloads"))
            try Cancellation.sleep(seconds: 0.1)
        }
        let logins: Logins = try Logins(in: library.folder)
        let downloads: [Download] = files.map { url, isBook in
            Download(
                url: logins.signing(url), partial: folder.appending(Digest.of("\(isBook) \(url)").prefix(32) + ".part"),
                limit: isBook ? .book : SizeLimit.picture
            ) { !isBook || FileFormat.mayBeBook($0) }
        }
        try HTTPClient().download(downloads) { finished, bytes, expected in
            let isOne = files.count == 1
            let detail = (isOne ? "" : "\(finished) of \(files.count), ") + bytes.asSize
            progress(
                Progress(
                    "Downloading", done: isOne ? bytes : finished, of: isOne ? expected : files.count, detail: detail))
        } each: { position, result in
            // A whole download is moved away or is no good. Only a broken one is worth keeping, to resume.
            defer { if case .success = result { try? downloads[position].partial.remove() } }
            try each(position, result.map { downloads[position].partial })
        }
    }

    /// Its content says what it is, so it is never text or HTML.
    private func keepBook(_ download: Path, from url: String, for books: [Item] = []) throws -> FileInspector.Finding {
        let isZip = FileFormat.isZip(try download.readStart(count: 4))
        // Only a name tells a comic from another ZIP for certain, or one of Amazon's formats from the other.
        let hints: [FileFormat] = isZip ? [.epub, .cbz, .fb2] : [.mobi, .azw3]
        let hint = FileFormat.named(byAddress: url).flatMap { hints.contains($0) ? $0 : nil }
        let file = hint.map { download.parent.appending("\(download.stem).\($0.name)") } ?? download
        if file != download { try download.move(to: file) }
        defer { try? file.remove() }
        guard var finding = try FileInspector(library: library).examine([file], progress: { _ in })[file]?.get()
        else { throw Failure.cancelled }
        let format: FileFormat = finding.file.format
        if let book = books.first, books.allSatisfy({ $0.hasFileOnDisk(ofFormat: format) }) {
            throw Self.refusal(toReplace: format, of: book)
        }
        finding.file.path = try FileStore(folder: library.folder).moveIn(
            file, hash: finding.file.hash ?? "",
            fileExtension: isZip && finding.file.format == .fb2 ? "fbz" : finding.file.fileExtension)
        if finding.title.folded.contains(download.stem) { finding.title = "" }
        return finding
    }

    private func keepPicture(_ download: Path, from url: String) throws -> Path {
        let bytes = try download.read(limit: SizeLimit.picture)
        let picture = try PictureFile(checking: bytes, name: Address.withoutPassword(url))
        return try FileStore(folder: library.folder).moveIn(
            download, hash: Digest.of(bytes), fileExtension: picture.fileExtension)
    }
}
