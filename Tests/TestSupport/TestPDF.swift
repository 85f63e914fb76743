import Foundation
import Support

/// A small, valid PDF made from values. Pages are US Letter, and positions are in points from the top left.
///
///     try scratch.write("dune.pdf", bytes: TestPDF(title: "Dune", pages: ["First page", "防火墙"]).bytes)
package struct TestPDF: Sendable {
    package enum Font: CaseIterable, Sendable { case helvetica, courier }

    package struct Line: Sendable {
        package let text: String
        package let x: Double
        /// Of the baseline.
        package let y: Double
        package let size: Double
        package let font: Font

        /// Text that is not all printable ASCII extracts as given, but is not drawn as such.
        package init(_ text: String, x: Double = 72, y: Double, size: Double = 11, font: Font = .helvetica) {
            self.text = text
            self.x = x
            self.y = y
            self.size = size
            self.font = font
        }
    }

    package struct Link: Sendable {
        package enum Target: Sendable {
            case page(Int, y: Double)
            case address(String)
            case program(String)
        }

        fileprivate let x: ClosedRange<Double>
        fileprivate let y: Double
        fileprivate let target: Target

        /// Over a part of the line whose baseline is at `y`.
        package init(x: ClosedRange<Double>, y: Double, to target: Target) {
            self.x = x
            self.y = y
            self.target = target
        }
    }

    package struct Page: Sendable {
        package var lines: [Line]
        package var label: String?
        package var links: [Link] = []
        package var rotation: Int = 0
        /// Further entries of the page, such as `/CropBox [50 50 500 750]`.
        package var entries: String = ""
        /// The entries of each, such as `/Subtype /Text /Rect [9 9 29 29] /Contents (Look)`.
        package var annotations: [String] = []
        /// Further drawing operators, such as `1 0 0 rg 0 0 99 99 re f`.
        package var drawing: String = ""

        package init(lines: [Line], label: String? = nil) {
            self.lines = lines
            self.label = label
        }

        /// Lines from the top down. Long ones are wrapped at spaces, as what leaves the page is not extracted.
        package init(_ text: String, label: String? = nil) {
            let rows = text.components(separatedBy: "\n").flatMap(Self.wrap)
            let step = min(14, 680 / Double(rows.count))
            self.init(
                lines: rows.enumerated().map { Line($1, y: 72 + Double($0) * step, size: step * 11 / 14) },
                label: label)
        }

        private static func wrap(_ line: String) -> [String] {
            line.split(separator: " ").reduce(into: [""]) { rows, word in
                let last = rows.removeLast()
                rows +=
                    last.isEmpty
                    ? [String(word)] : (last + word).utf8.count < 75 ? ["\(last) \(word)"] : [last, String(word)]
            }
        }
    }

    package struct Bookmark: Sendable {
        package let title: String
        package let page: Int?
        package let children: [Bookmark]
        /// It reaches its page through a named destination.
        package let isNamed: Bool

        package init(_ title: String, page: Int?, isNamed: Bool = false, children: [Bookmark] = []) {
            self.title = title
            self.page = page
            self.isNamed = isNamed
            self.children = children
        }
    }

    package var title: String?
    package var author: String?
    package var pages: [Page]
    package var outline: [Bookmark]
    /// It asks for a password, and none is right.
    package var isLocked: Bool = false

    package init(title: String? = nil, author: String? = nil, layout pages: [Page], outline: [Bookmark] = []) {
        self.title = title
        self.author = author
        self.pages = pages
        self.outline = outline
    }

    package init(title: String? = nil, author: String? = nil, pages: [String], outline: [Bookmark] = []) {
        self.init(title: title, author: author, layout: pages.map { Page($0) }, outline: outline)
    }

    package var bytes: [UInt8] {
        var file = ObjectFile()
        let (catalog, tree) = (file.reserve(), file.reserve())
        let scalars = pages.flatMap(\.lines).filter { !$0.isASCII }.flatMap(\.text.unicodeScalars).uniqued()
        let codes = Dictionary(uniqueKeysWithValues: zip(scalars, 1...))
        let fonts = Self.addFonts(for: scalars, to: &file)
        let pageObjects = pages.map { _ in file.reserve() }
        for (page, object) in zip(pages, pageObjects) {
            let content = file.add(stream: page.lines.map { $0.operators(codes: codes) }.joined() + page.drawing)
            let links =
                page.links.map { file.add($0.annotation(pages: pageObjects)).description }
                + page.annotations.map { file.add("<< /Type /Annot \($0) >>").description }
            file[object] =
                "<< /Type /Page /Parent \(tree) /MediaBox [0 0 612 792] /Rotate \(page.rotation) \(page.entries)"
                + (links.isEmpty ? "" : "/Annots [\(links.joined(separator: " "))] ")
                + "/Resources << /Font \(fonts) >> /Contents \(content) >>"
        }
        let kids = pageObjects.map(\.description).joined(separator: " ")
        file[tree] = "<< /Type /Pages /Count \(pages.count) /Kids [\(kids)] >>"

        var entries = "/Type /Catalog /Pages \(tree)"
        if pages.contains(where: { $0.label != nil }) {
            let labels = pages.enumerated().map { "\($0) << /P \(Self.string($1.label ?? String($0 + 1))) >>" }
            entries += " /PageLabels << /Nums [\(labels.joined(separator: " "))] >>"
        }
        if !outline.isEmpty {
            let root = file.reserve()
            file[root] = "<< /Type /Outlines \(Self.add(outline, under: root, pages: pageObjects, to: &file)) >>"
            let names = pageObjects.enumerated().map { "/page\($0 + 1) [\($1) /Fit]" }
            entries += " /Outlines \(root) /Dests \(file.add("<< \(names.joined(separator: " ")) >>"))"
        }
        file[catalog] = "<< \(entries) >>"
        let fields = [title.map { "/Title \(Self.string($0))" }, author.map { "/Author \(Self.string($0))" }]
        let information = file.add("<< \(fields.compactMap { $0 }.joined(separator: " ")) >>")
        let key = "<\(String(repeating: "AB", count: 32))>"
        let lock = " /ID [\(key) \(key)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O \(key) /U \(key) >>"
        return file.bytes(trailer: "/Root \(catalog) /Info \(information)" + (isLocked ? lock : ""))
    }

    private static func string(_ text: String) -> String { text.isEmpty ? "()" : "<FEFF\(hex(text.utf16))>" }

    fileprivate static func hex(_ units: some Sequence<UInt16>) -> String {
        String(hex: units.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] })
    }

    /// The third font has no glyphs, only a ToUnicode map from its codes to `scalars`.
    private static func addFonts(for scalars: [Unicode.Scalar], to file: inout ObjectFile) -> Reference {
        var fonts = ["Helvetica", "Courier"].map {
            "/\($0.lowercased()) << /Type /Font /Subtype /Type1 /BaseFont /\($0) /Encoding /WinAnsiEncoding >>"
        }
        if !scalars.isEmpty {
            let pairs = zip(scalars, UInt16(1)...).map { "1 beginbfchar <\(hex([$1]))> <\(hex($0.utf16))> endbfchar\n" }
            let map = file.add(
                stream: "begincmap\n1 begincodespacerange <0000> <FFFF> endcodespacerange\n\(pairs.joined())endcmap")
            let widths = scalars.map {
                $0.properties.generalCategory == .nonspacingMark
                    ? 0
                    : $0.value >= 0x2E80 && $0.value < 0xFB00
                        ? 1000 : " .,:;()-fijlrt".unicodeScalars.contains($0) ? 300 : 550
            }
            fonts.append(
                "/unicode << /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-H /ToUnicode \(map) "
                    + "/DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Any "
                    + "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> "
                    + "/FontDescriptor << /Type /FontDescriptor /FontName /Any /Flags 4 /Ascent 718 /Descent -207 >> "
                    + "/W [1 [\(widths.map(String.init).joined(separator: " "))]] >>] >>")
        }
        return file.add("<< \(fonts.joined(separator: " ")) >>")
    }

    /// Returns the entries that `parent` needs to point to them.
    private static func add(
        _ bookmarks: [Bookmark], under parent: Reference, pages: [Reference], to file: inout ObjectFile
    ) -> String {
        let objects = bookmarks.map { _ in file.reserve() }
        guard let first = objects.first, let last = objects.last else { return "" }
        for (index, bookmark) in bookmarks.enumerated() {
            var entries = "/Title \(string(bookmark.title)) /Parent \(parent) "
            if let previous = objects[safe: index - 1] { entries += "/Prev \(previous) " }
            if let next = objects[safe: index + 1] { entries += "/Next \(next) " }
            if let number = bookmark.page, bookmark.isNamed {
                entries += "/Dest /page\(number) "
            } else if let page = bookmark.page.flatMap({ pages[safe: $0 - 1] }) {
                entries += "/Dest [\(page) /Fit] "
            }
            entries += add(bookmark.children, under: objects[index], pages: pages, to: &file)
            file[objects[index]] = "<< \(entries) >>"
        }
        return "/First \(first) /Last \(last) /Count \(objects.count)"
    }
}

extension TestPDF.Line {
    fileprivate var isASCII: Bool { text.utf8.allSatisfy { (0x20...0x7E).contains($0) } }

    fileprivate func operators(codes: [Unicode.Scalar: Int]) -> String {
        if text.isEmpty { return "" }
        func encoded(_ word: Substring.UnicodeScalarView) -> String { TestPDF.hex(word.map { UInt16(codes[$0] ?? 0) }) }
        let shown =
            isASCII
            ? "<\(String(hex: Array(text.utf8)))>"
            : text[...].unicodeScalars.split(separator: " ").map { "<\(encoded($0))>" }.joined(separator: " -300 ")
        return "BT /\(isASCII ? "\(font)" : "unicode") \(size) Tf \(x) \(792 - y) Td [\(shown)] TJ ET\n"
    }
}

extension TestPDF.Link {
    fileprivate func annotation(pages: [Reference]) -> String {
        let action =
            switch target {
            case .page(let number, let y): "/S /GoTo /D [\(pages[number - 1]) /XYZ 72 \(792 - y) 0]"
            case .address(let address): "/S /URI /URI (\(address))"
            case .program(let name): "/S /Launch /F (\(name))"
            }
        return "<< /Subtype /Link /Rect [\(x.lowerBound) \(789 - y) \(x.upperBound) \(802 - y)] /A << \(action) >> >>"
    }
}

private struct Reference: CustomStringConvertible {
    let number: Int

    var description: String { "\(number) 0 R" }
}

/// Numbered objects, and the table that says where each begins.
private struct ObjectFile {
    private var objects: [String] = []

    subscript(reference: Reference) -> String {
        get { objects[reference.number - 1] }
        set { objects[reference.number - 1] = newValue }
    }

    mutating func reserve() -> Reference { add("null") }

    mutating func add(_ object: String) -> Reference {
        objects.append(object)
        return Reference(number: objects.count)
    }

    mutating func add(stream: String) -> Reference {
        add("<< /Length \(stream.utf8.count) >>\nstream\n\(stream)\nendstream")
    }

    func bytes(trailer: String) -> [UInt8] {
        var text = "%PDF-1.4\n"
        var table = "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n"
        for (index, object) in objects.enumerated() {
            table += String(format: "%010d 00000 n \n", text.utf8.count)
            text += "\(index + 1) 0 obj\n\(object)\nendobj\n"
        }
        let end = "trailer\n<< /Size \(objects.count + 1) \(trailer) >>\nstartxref\n\(text.utf8.count)\n%%EOF\n"
        return Array((text + table + end).utf8)
    }
}
