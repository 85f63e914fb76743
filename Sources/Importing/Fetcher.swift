import Formats
import Glibc
import LibraryStore
import Model
import Services
import Support
import TextTools

/// Downloads PDFs and pictures into `files/`. Each is checked before the library hears of it.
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
        let isPDF: Bool
        /// More than one, where they share an address.
        var items: [Item]
    }

    private let library: Library
    private let progress: Progress.Handler

    package init(library: Library, progress: @escaping Progress.Handler = { _ in }) {
        self.library = library
        self.progress = progress
    }

    /// Whether the book has an address, and no file to read.
    package static func lacksPDF(_ item: Item) -> Bool { item.book?.url != nil && item.book?.file?.path.exists != true }

    /// Whatever has arrived whole is kept, even if the rest fails or is cancelled.
    package func fetch(_ items: [Item], withPictures: Bool = true) throws -> Report {
        let jobs =
            Self.jobs(items.filter(Self.lacksPDF), isPDF: true)
            + Self.jobs(items.filter { withPictures && $0.picture.path?.exists != true }, isPDF: false)
        var report = Report()
        var files: [Int: ItemFile] = [:]
        var pictures: [Int: Path] = [:]
        do {
            try download(jobs.map { ($0.url, $0.isPDF) }) { position, result in
                let job = jobs[position]
                let outcome = try Failure.catching {
                    let file =
                        try job.isPDF
                        ? keepPDF(result.get()).file : ItemFile(path: keepPicture(result.get(), from: job.url))
                    for item in job.items {
                        if job.isPDF { files[item.id] = file } else { pictures[item.id] = file.path }
                    }
                }
                guard case .failure(let cause) = outcome else {
                    report.fileCount += 1
                    return
                }
                let failure = cause.during("fetch the \(job.isPDF ? "PDF" : "picture") of \(job.items[0].title.quoted)")
                report.failure = report.failure ?? failure
                report.problems.append(Problem(source: Address.withoutPassword(job.url), failure))
            }
        } catch let failure as Failure where failure.kind == .cancelled {
            report.wasInterrupted = true
        }
        if report.fileCount > 0 { try Cancellation.shielding { try library.attach(files, pictures: pictures) } }
        return report
    }

    /// One PDF that is not yet any book's.
    func pdf(at url: String) throws -> FileInspector.Finding {
        var finding: FileInspector.Finding?
        try download([(url, true)]) { _, result in finding = try keepPDF(result.get()) }
        guard let finding else { throw Failure.cancelled }
        return finding
    }

    private static func jobs(_ items: [Item], isPDF: Bool) -> [Job] {
        let address: (Item) -> String? = { isPDF ? $0.url : $0.picture.url }
        let groups = Dictionary(grouping: items, by: address)
        return items.compactMap(address).uniqued().map { Job(url: $0, isPDF: isPDF, items: groups[$0] ?? []) }
    }

    private func download(_ files: [(url: String, isPDF: Bool)], each: (Int, Result<Path, Failure>) throws -> Void)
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
        let downloads: [Download] = files.map { url, isPDF in
            Download(
                url: logins.signing(url), partial: folder.appending(Digest.of("\(isPDF) \(url)").prefix(32) + ".part"),
                limit: isPDF ? .book : SizeLimit.picture, expectedStart: isPDF ? Array("%PDF-".utf8) : nil)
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

    private func keepPDF(_ download: Path) throws -> FileInspector.Finding {
        guard var finding = try FileInspector(library: library).examine([download], progress: { _ in })[download]?.get()
        else { throw Failure.cancelled }
        finding.file.path = try FileStore(folder: library.folder).moveIn(
            download, hash: finding.file.hash ?? "", fileExtension: "pdf")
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
