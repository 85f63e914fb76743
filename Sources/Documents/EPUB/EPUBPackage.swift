import Markup
import Support
import TextTools

/// The package document (OPF), which lists an EPUB's files and puts them in order.
struct EPUBPackage {
    struct Resource {
        let address: String
        /// Nil if the archive lacks it.
        let file: String?
        let mediaType: String
        let element: MarkupElement
    }

    let file: String
    let root: MarkupElement
    /// In the order of the manifest.
    let resources: [Resource]
    private let resourcesByID: [String: Resource]
    private let resourcesByFoldedID: [String: Resource]

    init(_ source: DocumentSource, files: EPUBFiles) throws(Failure) {
        let container = try files.archive.find("META-INF/container.xml").flatMap { file throws(Failure) in
            try Self.unlessDamaged { () throws(Failure) in try files.document(file) }
        }
        let named = container?.all("rootfile").lazy.compactMap {
            $0["full-path"].flatMap { files.resolve($0, from: "") }
        }
        guard
            let file = named?.first?.file.nonEmpty
                ?? files.archive.names.first(where: { Path($0).fileExtension == "opf" && !ZipArchive.isLitter($0) })
        else {
            let cause = files.archive.isSalvaged ? "it is damaged or cut short" : "it is a ZIP archive, but not an EPUB"
            throw .damaged(source, because: cause)
        }
        self.file = file
        root = try files.document(file)
        guard root.first("manifest") != nil else { throw .damaged(source, because: "its list of files is damaged") }
        resources = root.all("item").compactMap { item in
            item["href"].map {
                Resource(
                    address: $0, file: files.resolve($0.trimmed, from: file)?.file,
                    mediaType: item["media-type"]?.lowercased() ?? "", element: item)
            }
        }
        resourcesByID = Dictionary(resources.map { ($0.element["id"] ?? "", $0) }) { first, _ in first }
        resourcesByFoldedID = Dictionary(resources.map { (Self.folded($0.element["id"] ?? ""), $0) }) { first, _ in
            first
        }
    }

    /// In reading order. Those that are not `linear` stay where they are, so that nothing is passed over.
    var spine: [Resource] {
        root.all("itemref").compactMap { reference in
            guard let resource = self[reference["idref"]] else { return nil }
            return resource.isDocument
                ? resource : self[resource.element["fallback"]].flatMap { $0.isDocument ? $0 : nil } ?? resource
        }
    }

    /// What the spine names and the manifest lacks.
    var unknownIDs: [String] { root.all("itemref").compactMap { $0["idref"] }.filter { self[$0] == nil }.uniqued() }

    subscript(id: String?) -> Resource? { id.flatMap { resourcesByID[$0] ?? resourcesByFoldedID[Self.folded($0)] } }

    private static func folded(_ id: String) -> String { id.trimmed.lowercased() }

    func resource(withProperty property: String) -> Resource? {
        resources.first { $0.element.has(property, in: "properties") && $0.file != nil }
    }

    /// Nil for a fault that the rest of the book can do without.
    static func unlessDamaged<Value>(_ read: () throws(Failure) -> Value) throws(Failure) -> Value? {
        do { return try read() } catch {
            if error.kind == .program { throw error }
            return nil
        }
    }
}

extension EPUBPackage.Resource {
    /// Media types are often wrong, so the name counts too.
    var isDocument: Bool {
        ["html", "xhtml", "htm", "svg"].contains(fileExtension)
            || (["html", "svg", "dtbook", "oeb1-document"].contains(where: mediaType.contains) && !isPicture)
            || (fileExtension == "xml" && !mediaType.contains("ncx") && !mediaType.contains("adobe"))
    }

    /// Some tools put these in the spine, though they hold none of the book's text.
    var isAccessory: Bool {
        ["css", "ncx", "xpgt", "ttf", "otf", "woff", "woff2", "js"].contains(fileExtension)
            || ["css", "ncx", "adobe", "font", "page-map"].contains(where: mediaType.contains)
    }

    private var fileExtension: String { Path(file ?? address).fileExtension }

    var isPicture: Bool { ["jpg", "jpeg", "png", "gif", "webp"].contains(fileExtension) }
}
