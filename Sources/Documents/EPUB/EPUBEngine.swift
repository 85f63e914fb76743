import Markup
import Model
import Support
import TextTools

/// An EPUB 2 or 3. Each item of its spine is a part.
final class EPUBEngine: FlowEngine {
    static let extractorVersion: Int = 1
    private static let mostChaptersNamed: Int = 3

    private(set) var book: FlowBook = FlowBook(FlowPart())
    let hasDRM: Bool
    private let source: DocumentSource
    private let files: EPUBFiles
    private let package: EPUBPackage
    private let inlinePictures: InlinePictures = InlinePictures()
    private var stylesheets: [String: Stylesheet] = [:]
    /// Why each chapter that is not whole is not.
    private var losses: [String] = []
    private var lastTree: (file: String, tree: ChapterTree?)?
    private var lastMeasure: (file: String, measure: ChapterMeasure?)?

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        self.source = source
        files = try EPUBFiles(source)
        package = try EPUBPackage(source, files: files)
        hasDRM = try package.hasDRM(in: files)
        if !hasDRM { book = try readBook() }
    }

    func facts(readingPages: Bool) -> DocumentFacts {
        var facts = BookMetadata(package: package.root).facts(of: source, pageCount: hasDRM ? nil : pageCount)
        facts.hasDRM = hasDRM
        facts.notices += book.notices
        facts.hasCover = coverName.map { !isSpeck($0) } == true
        if let file = files.archive.find("META-INF/calibre_bookmarks.txt") {
            do { facts.calibreBookmarks = try files.archive.read(file, limit: .notesInBook) } catch {
                facts.notices.append("calibre's highlights in it are left out: \(error.reason).")
            }
        }
        if !losses.isEmpty {
            let more = losses.count - Self.mostChaptersNamed
            let causes = losses.prefix(Self.mostChaptersNamed) + (more > 0 ? ["so on for \(more.grouped) more"] : [])
            facts.notices += [Self.notice(ofLoss: Array(causes).listed())]
        }
        return facts
    }

    func cover() throws(Failure) -> [UInt8]? {
        guard let coverName else { return nil }
        return try resource(named: coverName)
    }

    func resource(named name: String) throws(Failure) -> [UInt8]? {
        if let bytes = inlinePictures.bytes(named: name) { return bytes }
        let isDrawing: Bool = Path(name).fileExtension == "svg" && files.archive.find(name) != nil
        guard let picture = bitmap(in: name) ?? (isDrawing ? name : nil) else { return nil }
        if let bytes = inlinePictures.bytes(named: picture) { return bytes }
        return try files.archive.read(picture, limit: .picture)
    }

    /// Every item that the package lists, also those that are no part here, since other programs count them.
    var spine: Spine {
        let parts: [String: Int] = Dictionary(zip(chapters.map { $0.file ?? $0.address }, 0...)) { first, _ in first }
        let items: [Spine.Item] = package.spine.map { resource in
            Spine.Item(
                firstPage: parts[resource.file ?? resource.address].map(book.firstPage),
                isXHTML: resource.mediaType == "application/xhtml+xml")
        }
        return Spine(items: items, pageCount: pageCount)
    }

    /// The page that has as much of the item's text before it as the point has. Nil if the item has no such point.
    func page(at point: Spine.Reference) -> Int? {
        guard let pages = spine.pages(of: point), let file = package.spine[safe: point.index]?.file else { return nil }
        if lastMeasure?.file != file {
            let bytes: [UInt8]? = files.uncountedText(of: file)
            lastMeasure = (file, bytes.flatMap { ChapterMeasure($0, name: file, pages: pages, of: book) })
        }
        return lastMeasure?.measure?.page(at: point.steps)
    }

    /// Nil if the book has no such point.
    func point(at pointer: XPointer) -> TextPoint? {
        guard let resource = package.spine[safe: pointer.item],
            let part = chapters.firstIndex(where: { $0.address == resource.address })
        else { return nil }
        if pointer.steps.isEmpty && pointer.anchor == nil { return TextPoint(page: book.firstPage(ofPart: part)) }
        return tree(of: resource)?.position(of: pointer).map { book.point(of: $0, inPart: part) }
    }

    /// To the start of the point's paragraph, or of its chapter file if nothing finer is sure to be found.
    func xpointer(to point: TextPoint) -> XPointer? {
        guard let part = book.part(ofPage: point.page), let resource = chapters[safe: part],
            let item = package.spine.firstIndex(where: { $0.address == resource.address })
        else { return nil }
        let steps: [XPointer.Step]? = tree(of: resource)?.steps { book.isReached($0, inPart: part, at: point) }
        let pointer: XPointer = XPointer(item: item, steps: steps ?? [])
        // A name may have signs that an XPointer cannot hold.
        return XPointer(pointer.text) == pointer ? pointer : XPointer(item: item)
    }

    private func tree(of resource: EPUBPackage.Resource) -> ChapterTree? {
        guard let file = resource.file, !resource.isPicture else { return nil }
        if lastTree?.file != file {
            let bytes: [UInt8]? = files.uncountedText(of: file).flatMap { EPUBPackage.isBinary($0) ? nil : $0 }
            lastTree = (file, bytes.flatMap { try? ChapterTree($0, name: file, in: surroundings(of: file)) })
        }
        return lastTree?.tree
    }

    /// Some tools list a file again for each of its sections.
    private var chapters: [EPUBPackage.Resource] {
        package.spine.filter { $0.isDocument || $0.isPicture || !$0.isAccessory }.uniqued { $0.file ?? $0.address }
    }

    private func readBook() throws(Failure) -> FlowBook {
        let spine = chapters
        losses += package.unknownIDs.map { "its list of files lacks the chapter \($0.singleLine(atMost: 200).quoted)" }
        var parts: [FlowPart] = []
        var tally: FlowTally = FlowTally(of: source)
        for resource in spine { parts.append(try read(resource, counting: &tally)) }
        if let first = losses.first, parts.allSatisfy(\.blocks.isEmpty) { throw .damaged(source, because: first) }
        let names = spine.map { $0.file ?? "" }
        let numbers = Dictionary(zip(names, 0...)) { first, _ in first }
        let target: (String, String) -> FlowBook.Target? = { [files] address, referrer in
            files.resolve(address, from: referrer).flatMap { file, anchor in
                numbers[file].map { FlowBook.Target(part: $0, anchor: anchor) }
            }
        }
        let lists = try EPUBContents(of: package, in: files, target: target)
        return FlowBook(parts: parts, contents: lists.contents, printedPages: lists.printedPages) { address, part in
            target(address, names[part])
        }
    }

    private func read(_ resource: EPUBPackage.Resource, counting tally: inout FlowTally) throws(Failure) -> FlowPart {
        guard let file = resource.file else {
            losses.append("\(resource.address.singleLine(atMost: 200).quoted) is missing from it")
            return FlowPart()
        }
        if resource.isPicture { return FlowPart(blocks: [PageText.Block(.picture, "", resource: file)]) }
        guard resource.isDocument || isMarkup(file) else {
            losses.append("\(file.quoted) in it is not a kind of chapter that Shelf reads")
            return FlowPart()
        }
        let bytes: [UInt8]
        do { bytes = try files.text(of: file) } catch {
            guard error.kind == .damaged else { throw error }
            losses.append(error.reason)
            return FlowPart()
        }
        guard !EPUBPackage.isBinary(bytes) else {
            losses.append("\(file.quoted) in it is damaged or encrypted")
            return FlowPart()
        }
        try tally.count(markup: bytes)
        let (part, limit) = try HTMLReader.read(
            bytes, as: .xhtml, name: files.subject(file), in: surroundings(of: file))
        try tally.count(part)
        if let limit { losses.append("\(file.quoted) stops where \(limit.reason)") }
        return part
    }

    private func surroundings(of file: String) -> HTMLReader.Surroundings {
        HTMLReader.Surroundings(
            picture: { [self] in pictureName(for: $0, in: file) },
            stylesheet: { [self] in stylesheet(at: $0, in: file) })
    }

    private func isMarkup(_ file: String) -> Bool {
        files.uncountedText(of: file).map(EPUBPackage.looksLikeMarkup) ?? false
    }

    private func pictureName(for address: String, in referrer: String) -> String? {
        inlinePictures.name(for: address)
            ?? files.resolve(address, from: referrer).flatMap { $0.file == referrer ? nil : $0.file }
    }

    private func stylesheet(at address: String, in referrer: String) -> Stylesheet? {
        guard let file = files.resolve(address, from: referrer)?.file else { return nil }
        if let known = stylesheets[file] { return known }
        var sheet = Stylesheet()
        sheet.add((try? files.archive.read(file, limit: .line)) ?? [])
        stylesheets[file] = sheet
        return sheet
    }

    private var coverName: String? {
        let named = package.root.all("meta").first { $0["name"] == "cover" }?["content"]
        let guided = package.root.all("reference").first { $0["type"]?.lowercased() == "cover" }?["href"]
        let candidates: [String?] = [
            package.resource(withProperty: "cover-image")?.file, package[named]?.file,
            named.flatMap { files.resolve($0, from: package.file)?.file },
            guided.flatMap { files.resolve($0, from: package.file)?.file },
        ]
        return candidates.lazy.compactMap { [self] in $0.flatMap { $0 == package.file ? nil : bitmap(in: $0) } }.first
    }

    private func isSpeck(_ picture: String) -> Bool {
        (try? resource(named: picture)).map(Thumbnail.isSpeck) == true
    }

    /// The file itself, or the first picture in a page or a drawing.
    private func bitmap(in file: String, depth: Int = 0) -> String? {
        guard files.archive.find(file) != nil else { return inlinePictures.bytes(named: file) == nil ? nil : file }
        guard ["html", "xhtml", "htm", "xml", "svg"].contains(Path(file).fileExtension) else { return file }
        guard depth < 2, let bytes = try? files.archive.read(file, limit: .picture),
            let document = try? MarkupElement(bytes, as: .xhtml, name: file),
            let address = document.first("img")?["src"] ?? document.first("image")?["href"]
        else { return nil }
        return pictureName(for: address.trimmed, in: file).flatMap { bitmap(in: $0, depth: depth + 1) }
    }
}
