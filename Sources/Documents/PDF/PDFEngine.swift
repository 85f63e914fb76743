import CPoppler
import Glibc
import Model
import Support
import TextTools

/// An open PDF.
final class PopplerFile {
    private static let mostOutlineEntries: Int = 50_000
    private static let longestOutlineTitle: Int = 250
    /// Poppler reaches an earlier page in less time than a copy takes to make.
    private static let firstPageWorthShortcut: Int = 400

    let source: DocumentSource
    /// As it was just before opening.
    let status: FileStatus
    let pageCount: Int
    private let poppler: Poppler
    private let handle: OpaquePointer
    private var textCopy: PopplerCopy?
    private var hasTriedTextCopy: Bool = false
    private var isFresh: Bool = true

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        let path = source.path
        guard status.kind == .file else { throw .damaged(path, because: "it is not a PDF, nor even a file") }
        try SizeLimit.pdf.check(status.size, reading: path.description)
        let start = try path.readStart(count: 1024)
        let poppler = try Poppler.load(toRead: path)

        let address = poppler.take((path.resolved ?? path).withCString { poppler.g_filename_to_uri($0, nil, nil) })
        var error: UnsafeMutablePointer<GError>?
        defer { if let error { poppler.g_error_free(error) } }
        let opened =
            poppler.poppler_document_new_from_file(address ?? "", nil, &error)
            ?? Self.unlock(address ?? "", with: source.password, after: error, poppler: poppler)
        guard let opened else {
            if Self.isAboutEncryption(error, poppler: poppler) { throw Self.locked(source) }
            throw .damaged(path, because: Self.diagnose(path, size: status.size, start: start))
        }
        self.source = source
        self.status = status
        self.poppler = poppler
        handle = opened
        pageCount = Int(poppler.poppler_document_get_n_pages(opened))
        if pageCount < 1 { throw .damaged(path, because: Self.diagnose(path, size: status.size, start: start)) }
    }

    deinit { poppler.g_object_unref(UnsafeMutableRawPointer(handle)) }

    var facts: DocumentFacts {
        let title =
            Titles.fromMetadata(poppler.take(poppler.poppler_document_get_title(handle)) ?? "")
            ?? (try? page(1)).flatMap { Titles.fromFirstPage($0.fragments) } ?? Titles.fromName(of: source.path)
        let authors = Titles.authors(fromMetadata: poppler.take(poppler.poppler_document_get_author(handle)) ?? "")
        return DocumentFacts(pageCount: pageCount, title: title, authors: authors)
    }

    /// Makes `pageForText` faster if it can, at the cost of reading the whole file.
    func prepareForMuchText() {
        guard !hasTriedTextCopy else { return }
        hasTriedTextCopy = true
        textCopy = PopplerCopy(of: source.path, size: status.size, poppler: poppler) { copy in
            copy.reduceToText()
            return true
        }
    }

    func pageForText(_ number: Int) throws(Failure) -> PopplerPage {
        if let textCopy, let page = try? page(number, at: number, of: textCopy.handle) { return page }
        return try page(number)
    }

    /// Poppler keeps the pages that it has passed, so a shortcut pays only for the first page asked of a file.
    func pageForDrawing(_ number: Int) throws(Failure) -> PopplerPage {
        guard isFresh, number >= Self.firstPageWorthShortcut else { return try page(number) }
        isFresh = false
        let copy = PopplerCopy(of: source.path, size: status.size, poppler: poppler) { $0.dropPages(before: number) }
        // A page keeps its document alive.
        let first = withExtendedLifetime(copy) { copy.flatMap { try? page(number, at: 1, of: $0.handle) } }
        if let first { return first }
        return try page(number)
    }

    private func page(_ number: Int) throws(Failure) -> PopplerPage {
        isFresh = false
        return try page(number, at: number, of: handle)
    }

    private func page(_ number: Int, at position: Int, of document: OpaquePointer) throws(Failure) -> PopplerPage {
        let name = "page \(number) of \(source.path)"
        guard (1...pageCount).contains(number) else {
            throw Failure(
                .notFound, "read \(name)", because: "it has \(pageCount.counted("page"))",
                remedy: pageCount == 1 ? "Give page 1." : "Give a page from 1 to \(pageCount).")
        }
        guard let page = poppler.poppler_document_get_page(document, Int32(position - 1)) else {
            throw .damaged(source.path, because: "page \(number) is damaged")
        }
        return PopplerPage(owning: page, name: name, poppler: poppler)
    }

    var outline: [OutlineEntry] {
        var entries: [OutlineEntry] = []
        addEntries(from: poppler.poppler_index_iter_new(handle), depth: 0, to: &entries)
        return entries
    }

    private func addEntries(from level: OpaquePointer?, depth: Int, to entries: inout [OutlineEntry]) {
        guard let level else { return }
        defer { poppler.poppler_index_iter_free(level) }
        repeat {
            guard let action = poppler.poppler_index_iter_get_action(level) else { continue }
            defer { poppler.poppler_action_free(action) }
            let title = action.pointee.any.title.map { String(cString: $0) } ?? ""
            let target = action.pointee.type == POPPLER_ACTION_GOTO_DEST ? action.pointee.goto_dest.dest : nil
            entries.append(
                OutlineEntry(
                    title: title.singleLine(atMost: Self.longestOutlineTitle),
                    page: target.flatMap { pageNumber(of: $0.pointee) }, depth: depth))
            if depth + 1 < SizeLimit.nesting && entries.count < Self.mostOutlineEntries {
                addEntries(from: poppler.poppler_index_iter_get_child(level), depth: depth + 1, to: &entries)
            }
        } while entries.count < Self.mostOutlineEntries && poppler.poppler_index_iter_next(level) != 0
    }

    private func pageNumber(of destination: PopplerDest) -> Int? {
        var number = Int(destination.page_num)
        if destination.type == POPPLER_DEST_NAMED {
            guard let name = destination.named_dest, let found = poppler.poppler_document_find_dest(handle, name)
            else { return nil }
            number = Int(found.pointee.page_num)
            poppler.poppler_dest_free(found)
        }
        return (1...pageCount).contains(number) ? number : nil
    }

    /// The password is tried second, because poppler refuses a wrong one even for a file that needs none.
    private static func unlock(
        _ address: String, with password: String?, after error: UnsafeMutablePointer<GError>?, poppler: Poppler
    ) -> OpaquePointer? {
        guard let password, isAboutEncryption(error, poppler: poppler) else { return nil }
        return poppler.poppler_document_new_from_file(address, password, nil)
    }

    private static func isAboutEncryption(_ error: UnsafeMutablePointer<GError>?, poppler: Poppler) -> Bool {
        error?.pointee.domain == poppler.poppler_error_quark()
            && error?.pointee.code == Int32(POPPLER_ERROR_ENCRYPTED.rawValue)
    }

    private static func locked(_ source: DocumentSource) -> Failure {
        Failure(
            .locked, "read \(source.path)",
            because: source.password == nil
                ? "it is locked with a password" : "it is locked, and the password is wrong",
            remedy: source.password == nil
                ? "Give the password with --password." : "Give the right one with --password."
        )
    }

    /// Why poppler could not open it, which its own message does not say.
    private static func diagnose(_ path: Path, size: Int, start: [UInt8]) -> String {
        if start.isEmpty { return "it is empty" }
        if !start.contains(run: "%PDF-") { return "it is not a PDF" }
        guard let file = try? Descriptor(path, flags: O_RDONLY), lseek(file.number, max(0, size - 1024), SEEK_SET) >= 0,
            let end = try? file.read(upTo: 1024), !end.contains(run: "%%EOF")
        else { return "it is damaged" }
        return "it is cut short"
    }
}
