import Markup
import Support
import TextTools

/// An EPUB's table of contents and list of printed pages: from its navigation document, or else from its NCX.
struct EPUBContents {
    typealias Entries = [FlowBook.Entry]

    private(set) var contents: Entries = []
    private(set) var printedPages: Entries = []
    /// Gives the place that an address in some file leads to.
    private let target: (String, String) -> FlowBook.Target?

    init(of package: EPUBPackage, in files: EPUBFiles, target: @escaping (String, String) -> FlowBook.Target?)
        throws(Failure)
    {
        self.target = target
        func read(_ resource: EPUBPackage.Resource?, as kind: LooseMarkup.Kind) throws(Failure) -> (
            String, MarkupElement
        )? {
            guard let file = resource?.file else { return nil }
            return try EPUBPackage.unlessDamaged { () throws(Failure) in (file, try files.document(file, as: kind)) }
        }
        if let (file, document) = try read(package.resource(withProperty: "nav"), as: .xhtml) {
            let lists = document.all("nav")
            let toc = lists.first { $0.has("toc", in: "type") } ?? lists.first { $0["type"] == nil }
            contents = toc.map { entries(inList: $0, of: file, depth: 0) } ?? []
            printedPages =
                lists.first { $0.has("page-list", in: "type") }.map { entries(inList: $0, of: file, depth: 0) } ?? []
        }
        let spine = package.root.first("spine")
        let lacksContents = !contents.contains { $0.target != nil }
        let ncx = package[spine?["toc"]] ?? package.resources.first { Path($0.address).fileExtension == "ncx" }
        if lacksContents || printedPages.isEmpty, let (file, document) = try read(ncx, as: .xml) {
            if lacksContents {
                contents = document.first("navmap").map { entries(inMap: $0, of: file, depth: 0) } ?? []
            }
            if printedPages.isEmpty {
                printedPages = document.all("pagetarget").map { entry(for: $0, of: file, depth: 0) }
            }
        }
        if printedPages.isEmpty, let (file, document) = try read(package[spine?["page-map"]], as: .xml) {
            printedPages = document.all("page").map { page in
                FlowBook.Entry(title: page["name"] ?? "", target: page["href"].flatMap { target($0, file) })
            }
        }
    }

    private func entries(inList element: MarkupElement, of file: String, depth: Int) -> Entries {
        element.children.flatMap { child -> Entries in
            guard child.name == "li" else { return entries(inList: child, of: file, depth: depth) }
            let title = child.text(without: ["ol", "ul", "rt", "rp"]).trimmed
            let link = child.children.lazy.filter { $0.name != "ol" && $0.name != "ul" }
                .compactMap { $0.name == "a" ? $0 : $0.first("a") }.first
            let entry = FlowBook.Entry(
                title: title.nonEmpty ?? link?["title"] ?? link?.first("img")?["alt"] ?? "",
                target: link?["href"].flatMap { target($0.trimmed, file) }, depth: depth)
            guard link != nil || !title.isEmpty else { return entries(inList: child, of: file, depth: depth) }
            return [entry] + (depth + 1 < SizeLimit.nesting ? entries(inList: child, of: file, depth: depth + 1) : [])
        }
    }

    private func entries(inMap element: MarkupElement, of file: String, depth: Int) -> Entries {
        guard depth < SizeLimit.nesting else { return [] }
        return element.children.filter { $0.name == "navpoint" }.flatMap {
            [entry(for: $0, of: file, depth: depth)] + entries(inMap: $0, of: file, depth: depth + 1)
        }
    }

    private func entry(for point: MarkupElement, of file: String, depth: Int) -> FlowBook.Entry {
        let children = point.children
        return FlowBook.Entry(
            title: children.first { $0.name == "navlabel" }?.text.trimmed.nonEmpty ?? point["value"] ?? "",
            target: children.first { $0.name == "content" }?["src"].flatMap { target($0.trimmed, file) }, depth: depth)
    }
}
