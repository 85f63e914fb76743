import Documents
import Formats
import LibraryStore
import Model
import Support
import TextTools

/// A file that a client has sent. It is only ever opened as a book, and in a folder by itself, so nothing that it
/// names and nothing beside it is read.
package final class Upload {
    private static let longestStem: Int = 200

    /// As the user knows it.
    package let name: String
    private let folder: Path
    private let file: Path

    /// - Parameters:
    ///   - received: It is moved away.
    ///   - claimed: What the client calls it, which gives no more than a format and a title.
    package init(_ received: Path, named claimed: String) throws {
        let last: String = claimed.split { $0 == "/" || $0 == "\\" }.last.map { String($0).singleLine } ?? ""
        let given: Path = Path(last)
        var stem: String = String(given.bookStem.drop { $0 == "." }.prefix(Self.longestStem))
        while stem.utf8.count > Self.longestStem { stem.removeLast() }
        name = last.isEmpty ? "the file" : String(last.prefix(Self.longestStem)).quoted
        let start: [UInt8] = try received.readStart(count: FileFormat.startSize)
        let format: FileFormat = try Self.format(of: start, named: given, called: name)
        if format == .text { try Self.refuseExport(received, called: name) }
        folder = received.temporarySibling
        file = folder.appending("\(stem.nonEmpty ?? "Untitled").\(format.name)")
        do {
            try folder.createFolder(permissions: 0o700)
            try received.move(to: file)
        } catch {
            throw Failure(error).during("add \(name)")
        }
    }

    deinit { try? folder.remove() }

    package func examine(for library: Library) throws -> (finding: FileInspector.Finding, stamp: FileStamp) {
        let inspector: FileInspector = FileInspector(library: library)
        guard let finding = try inspector.examine([file], afresh: true, progress: { _ in })[file]?.get(),
            let stamp = inspector.stamps.last
        else { throw Failure.cancelled }
        return (finding, stamp)
    }

    /// Makes it Shelf's own copy, inside `Library.addingFiles`.
    package func keep(as format: FileFormat, stamp: FileStamp, in library: Library) throws -> Path {
        let copy: Path = try FileStore(folder: library.folder).moveIn(
            file, hash: stamp.hash, fileExtension: format.name)
        var moved: FileStamp = FileStamp(path: copy, status: try copy.requireStatus(), hash: stamp.hash)
        (moved.hasCover, moved.title, moved.authors) = (stamp.hasCover, stamp.title, stamp.authors)
        moved.hasNotes = stamp.hasNotes
        try library.remember([moved])
        return copy
    }

    /// With the user's name for it, where a message has the place in which it waited.
    package func naming(in message: String) -> String { message.replacing(file.description, with: name) }

    /// A file that is no sound book is the sender's fault.
    package func naming(in failure: Failure) -> Failure {
        Failure(
            failure.kind == .damaged && failure.file == nil ? .invalid : failure.kind, naming(in: failure.action),
            because: naming(in: failure.reason), remedy: naming(in: failure.remedy))
    }

    /// Other programs give their exports the name of a text file, and `import` reads those for what they are.
    private static func refuseExport(_ file: Path, called name: String) throws {
        let content: String
        switch Format.recognise(start: try file.readStart(count: Format.startSize), fileName: "") {
        case .clippings, .sidecar, .annotations, .bookmarks, .opf: content = "holds an e-reader's highlights"
        case .archive, .csl, .feed, .bibtex, .table: content = "is a list of items"
        case .m3u, .pls, .xspf: content = "is a playlist"
        // These are told by signs that a book of verse or a list in prose can have too.
        case .pyradio, .lyrics, .pdf, nil: return
        }
        throw Failure(
            .invalid, "add \(name)", because: "it \(content), and is not a book",
            remedy: "Use `import` on the computer that Shelf runs on, which takes in what it holds.")
    }

    private static func format(of start: [UInt8], named given: Path, called name: String) throws -> FileFormat {
        if FileFormat.isAdobeTicket(start) { throw Failure.adobeTicket(name).during("add \(name)") }
        guard !start.isEmpty else {
            throw Failure(.invalid, "add \(name)", because: "it is empty", remedy: "Check the file, and send it again.")
        }
        if let format = FileFormat.named(by: given) ?? FileFormat(start: start) { return format }
        throw Failure(
            .invalid, "add \(name)", because: "it is not a book in a format that Shelf reads",
            remedy: "Those are \(FileFormat.readable.map(\.description).listed()). "
                + "For anything else, use `import` on the computer that Shelf runs on.")
    }
}
