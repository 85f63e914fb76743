import Markup
import Model
import Support
import TextTools

/// A CBZ: a ZIP of pictures, which are its pages in the order of their names.
final class ComicEngine: DocumentEngine {
    static let extractorVersion: Int = 1
    private static let drawnExtensions: Set<String> = ["jpg", "jpeg", "jpe", "jfif", "png", "gif", "webp"]
    /// Pages of these kinds keep their numbers, though they cannot be drawn.
    private static let otherExtensions: Set<String> = ["avif", "bmp", "heic", "jp2", "jxl", "tif", "tiff"]

    private let source: DocumentSource
    private let archive: ZipArchive
    private let pages: [String]

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        self.source = source
        archive = try ZipArchive(source)
        let extensions = Self.drawnExtensions.union(Self.otherExtensions)
        pages = archive.names.filter { !ZipArchive.isLitter($0) && extensions.contains(Path($0).fileExtension) }
            .ordered(by: Self.sortKey(of:))
        if pages.isEmpty { throw .damaged(source, because: "it holds no pictures") }
    }

    var pageCount: Int { pages.count }

    /// Its bookmarks, or else its folders, if it has several.
    var outline: [OutlineEntry] {
        let marked: [OutlineEntry] = ((try? information())?.all("page") ?? []).compactMap { page in
            guard let title = page["bookmark"]?.singleLine(atMost: 300).nonEmpty,
                let position = page["image"].flatMap({ Int($0) }), pages.indices.contains(position)
            else { return nil }
            return OutlineEntry(title: title, page: position + 1, depth: 0)
        }
        let folders = zip(pages.map { $0.split(separator: "/").dropLast() }, 1...).uniqued(by: \.0)
        guard marked.isEmpty, folders.count > 1 else { return marked }
        return folders.compactMap { folder, page in
            folder.last.map { OutlineEntry(title: String($0).singleLine(atMost: 300), page: page, depth: 0) }
        }
    }

    func facts(readingPages: Bool) -> DocumentFacts {
        var metadata = BookMetadata()
        var notices: [String] = []
        do {
            if let root = try information() { metadata = BookMetadata(comicInfo: root) }
        } catch { notices.append("Its ComicInfo.xml could not be read: \(error.reason).") }
        if archive.isSalvaged { notices.append("It is damaged or cut short, so it may lack pages.") }
        let undrawn = pages.count { !Self.drawnExtensions.contains(Path($0).fileExtension) }
        if undrawn > 0 {
            notices.append("\(undrawn.counted("page")) of it cannot be shown: only JPEG, PNG, GIF and WebP can.")
        }
        var facts = metadata.facts(of: source, pageCount: pageCount)
        facts.notices += notices
        return facts
    }

    func page(_ number: Int, glance: Glance) throws(Failure) -> Page {
        Page(number: number, label: String(number), text: PageText(blocks: []))
    }

    func picture(ofPage number: Int, scale: PictureScale) throws(Failure) -> (any PagePicture)? {
        guard let name = pages[safe: number - 1] else { throw .noPage(number, in: source, pageCount: pageCount) }
        return try Bitmap(decoding: archive.read(name, limit: .picture), page: number, of: source, scale: scale)
    }

    /// The ComicInfo.xml that is nearest to the top.
    private func information() throws(Failure) -> MarkupElement? {
        let names = archive.names.filter { !ZipArchive.isLitter($0) && Path($0).name.lowercased() == "comicinfo.xml" }
        guard let name = names.min(by: { $0.count < $1.count }) else { return nil }
        return try MarkupElement(archive.read(name, limit: .line), as: .xml, name: name).first("comicinfo")
    }

    /// Folder by folder and without the extension, so that `2` comes before `2a` and `10`.
    private static func sortKey(of name: String) -> [UInt8] {
        let steps = name.split(separator: "/").dropLast().map { String($0) } + [Path(name).stem]
        return steps.flatMap { SortKey.of(name: $0.lowercased()) + [0] }
    }
}

extension BookMetadata {
    fileprivate init(comicInfo root: MarkupElement) {
        let fields = Dictionary(root.children.map { ($0.name, $0.text.trimmed) }) { first, _ in first }
        // The format writes -1 for a number that is not set.
        func field(_ name: String) -> String? { fields[name].flatMap { $0 == "-1" ? nil : $0.nonEmpty } }
        func list(_ name: String) -> [String] { (field(name) ?? "").split(separator: ",").map { String($0).trimmed } }
        self.init()
        series = field("series") ?? ""
        seriesIndex = field("number") ?? ""
        title = field("title") ?? (series.isEmpty || seriesIndex.isEmpty ? series : "\(series) #\(seriesIndex)")
        authors = list("writer").nonEmpty ?? list("penciller")
        translators = list("translator")
        language = field("languageiso") ?? ""
        identifiers = list("gtin")
        publisher = field("publisher") ?? ""
        let day = ["year", "month", "day"].map { field($0).flatMap { UInt16($0) } ?? 0 }.prefix { $0 > 0 }
        date = day.map { Int($0).zeroPadded(to: 2) }.joined(separator: "-")
        description = field("summary") ?? ""
        subjects = list("genre") + list("tags")
    }
}
