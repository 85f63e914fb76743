import CPoppler
import Glibc
import Model
import Support
import TextTools

/// An open PDF, read by poppler.
final class PDFEngine: DocumentEngine {
    static let extractorVersion: Int = 3
    /// For fewer pages, copying a file costs more than it saves.
    private static let fewestPagesWorthCopy: Int = 8
    /// Poppler reaches an earlier page in less time than a copy takes to make.
    private static let firstPageWorthShortcut: Int = 400
    /// To find the block that a link means, its page must be read. Links to further pages lead to their tops.
    private static let mostTargetsRead: Int = 16

    let pageCount: Int
    let source: DocumentSource
    let size: Int
    let poppler: Poppler
    let handle: OpaquePointer
    private var textCopy: PopplerCopy?
    private var hasTriedTextCopy: Bool = false
    private var hasLoadedPage: Bool = false
    private lazy var sheets: Sheets = Sheets(pageCount: pageCount)
    private lazy var ligatures: Set<[UInt32]> = {
        guard var copy = PDFCopy(of: source.path, size: size, zlib: poppler.zlib) else { return [] }
        return copy.rightToLeftLigatures()
    }()

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        let path = source.path
        let start = try path.readStart(count: 1024)
        let poppler = try Poppler.load(toRead: path)

        let address = poppler.take((path.resolved ?? path).withCString { poppler.g_filename_to_uri($0, nil, nil) })
        var error: UnsafeMutablePointer<GError>?
        defer { if let error { poppler.g_error_free(error) } }
        let opened =
            poppler.poppler_document_new_from_file(address ?? "", nil, &error)
            ?? Self.unlock(address ?? "", with: source.password, after: error, poppler: poppler)
        guard let opened else {
            if Self.isAboutEncryption(error, poppler: poppler) { throw .locked(source) }
            throw .damaged(source, because: Self.diagnose(path, size: status.size, start: start))
        }
        self.source = source
        size = status.size
        self.poppler = poppler
        handle = opened
        pageCount = Int(poppler.poppler_document_get_n_pages(opened))
        if pageCount < 1 { throw .damaged(source, because: Self.diagnose(path, size: status.size, start: start)) }
    }

    deinit { poppler.g_object_unref(UnsafeMutableRawPointer(handle)) }

    func facts(readingPages: Bool) -> DocumentFacts {
        let xmp = XMP(poppler.take(poppler.poppler_document_get_metadata(handle)) ?? "")
        let facts = PDFFacts(path: source.path, xmp: xmp) { [self] number in
            readingPages && number <= pageCount ? (try? original(number))?.fragments ?? [] : []
        }
        var found = DocumentFacts(
            format: source.format, pageCount: pageCount,
            title: facts.title(field: poppler.take(poppler.poppler_document_get_title(handle)) ?? ""),
            authors: facts.authors(field: poppler.take(poppler.poppler_document_get_author(handle)) ?? ""))
        found.notices = facts.notices
        return found
    }

    var outline: [OutlineEntry] {
        // To number a page poppler loads all before it, and those of the copy are wanted anyway.
        PopplerOutline(of: textCopy?.handle ?? handle, pageCount: pageCount, poppler: poppler).entries
    }

    func prepare(toRead pages: ClosedRange<Int>) {
        guard pages.count >= Self.fewestPagesWorthCopy, !hasTriedTextCopy else { return }
        hasTriedTextCopy = true
        textCopy = PopplerCopy(of: source.path, size: size, poppler: poppler) { copy in
            copy.reduceToText()
            return true
        }
    }

    func plainLines(ofPage number: Int) -> [String] { (try? original(number))?.plainLines ?? [] }

    func page(_ number: Int, glance: Glance) throws(Failure) -> Page {
        try sheets.layOut(number, glance: glance, load: sheet).page
    }

    func pageWithSpans(_ number: Int, glance: Glance) throws(Failure) -> Page {
        let (page, layout, area) = try sheets.layOut(number, keepingPlaces: true, glance: glance, load: sheet)
        guard area != nil else { return page }
        let (glyphs, destinations) = try original(number).markedGlyphs(in: handle)
        let placer = SpanPlacer(glyphs: glyphs, targets: targets(of: destinations, from: number, glance: glance))
        var blocks: [PageText.Block] = layout.blocks
        for (index, places) in zip(blocks.indices, layout.places) {
            blocks[index].spans += placer.spans(of: layout.blocks[index], at: places)
        }
        return Page(number: number, label: page.label, text: PageText(blocks: blocks))
    }

    func mappedPage(_ number: Int, glance: Glance) throws(Failure) -> (page: Page, map: PageMap) {
        let (page, layout, _) = try sheets.layOut(number, keepingPlaces: true, glance: glance, load: sheet)
        return (page, PageMap(page.text, places: layout.places, printed: try original(number).printed { ligatures }))
    }

    func map(ofPage number: Int, glance: Glance) throws(Failure) -> PageMap? {
        try mappedPage(number, glance: glance).map
    }

    func picture(ofPage number: Int, scale: PictureScale) throws(Failure) -> (any PagePicture)? {
        try PopplerPicture(of: pageForDrawing(number), scale: scale)
    }

    private func sheet(_ number: Int) throws(Failure) -> Sheet {
        let page = try pageForText(number)
        let (fragments, area) = page.lines { ligatures }
        let label = page.label
        return Sheet(fragments, area: area, label: label == String(number) ? nil : label)
    }

    private func targets(of destinations: [PageLink.Destination], from number: Int, glance: Glance)
        -> [PageText.Span.Target]
    {
        var pages: Set<Int> = []
        for case .page(let page, _, .some) in destinations { pages.insert(page) }
        let nearest = pages.sorted { (abs($0 - number), $0) < (abs($1 - number), $1) }.prefix(Self.mostTargetsRead)
        var layouts: [Int: (page: Page, layout: PageBlocks, area: Box?)] = [:]
        for page in nearest.sorted() {
            layouts[page] = glance.at(page: page) {
                try? sheets.layOut(page, keepingPlaces: true, glance: glance.within(page: page), load: sheet)
            }
        }
        return destinations.map { destination in
            switch destination {
            case .address(let address): return .address(address)
            case .page(let page, let left, let top):
                // On a page that had to be turned, the link's point is in another measure.
                guard let top, let found = layouts[page], let area = found.area, area.left == 0, area.top == 0
                else { return .page(page, block: 0) }
                let last = max(0, found.layout.places.count - 1)
                return .page(page, block: found.layout.block(atLeft: left, top: area.height - top) ?? last)
            }
        }
    }

    private func pageForText(_ number: Int) throws(Failure) -> PopplerPage {
        if let textCopy, let page = try? load(number, at: number, of: textCopy.handle) { return page }
        return try original(number)
    }

    /// Poppler keeps the pages that it has passed, so a shortcut pays only for the first page asked of a file.
    private func pageForDrawing(_ number: Int) throws(Failure) -> PopplerPage {
        guard !hasLoadedPage, number >= Self.firstPageWorthShortcut else { return try original(number) }
        hasLoadedPage = true
        let copy = PopplerCopy(of: source.path, size: size, poppler: poppler) { $0.dropPages(before: number) }
        // A page keeps its document alive.
        let first = withExtendedLifetime(copy) { copy.flatMap { try? load(number, at: 1, of: $0.handle) } }
        if let first { return first }
        return try original(number)
    }

    /// From the file as it is, and not from a copy that was rewritten.
    func original(_ number: Int) throws(Failure) -> PopplerPage {
        hasLoadedPage = true
        return try load(number, at: number, of: handle)
    }

    private func load(_ number: Int, at position: Int, of document: OpaquePointer) throws(Failure) -> PopplerPage {
        guard let page = poppler.poppler_document_get_page(document, Int32(clamping: position - 1)) else {
            throw .damaged(source, because: "page \(number) is damaged")
        }
        return PopplerPage(owning: page, name: "page \(number) of \(source.path)", poppler: poppler)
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

    /// Why poppler could not open it, which its own message does not say.
    private static func diagnose(_ path: Path, size: Int, start: [UInt8]) -> String {
        if start.isEmpty { return "it is empty" }
        if !start.contains(run: "%PDF-") { return "it is not a PDF" }
        return hasEndMark(path, within: min(size, 1024)) == false ? "it is cut short" : "it is damaged"
    }

    /// Whether its last so many bytes have the mark that ends a PDF. Nil if they cannot be read.
    static func hasEndMark(_ path: Path, within count: Int) -> Bool? {
        guard let file = try? Descriptor(path, flags: O_RDONLY), lseek(file.number, -count, SEEK_END) >= 0 else {
            return nil
        }
        return (try? file.read(upTo: count))?.contains(run: "%%EOF")
    }
}
