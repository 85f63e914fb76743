/// An EPUB 3 whose chapters are `OPS/1.xhtml`, `OPS/2.xhtml` and so on.
package struct TestEPUB {
    /// A grey PNG of 8 by 8 pixels, the least that counts as a cover.
    package static let picture: [UInt8] = [
        0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D, 0x49, 0x48, 0x44, 0x52, 0x00, 0x00,
        0x00, 0x08, 0x00, 0x00, 0x00, 0x08, 0x08, 0x00, 0x00, 0x00, 0x00, 0xE1, 0x64, 0xE1, 0x57, 0x00, 0x00, 0x00,
        0x0E, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9C, 0x63, 0x68, 0x80, 0x02, 0x06, 0xCA, 0x18, 0x00, 0x80, 0x84, 0x20,
        0x01, 0x0D, 0x80, 0x24, 0x61, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82,
    ]
    /// A grey PNG of one pixel.
    package static let speck: [UInt8] = [
        0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0, 0, 0, 0x0D, 0x49, 0x48, 0x44, 0x52, 0, 0, 0, 1, 0, 0, 0, 1,
        8, 0,
        0, 0, 0, 0x3A, 0x7E, 0x9B, 0x55, 0, 0, 0, 0x0A, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9C, 0x63, 0x68, 0, 0, 0, 0x82,
        0,
        0x81, 0x77, 0xCD, 0x72, 0xB6, 0, 0, 0, 0, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82,
    ]

    package var title: String
    package var authors: [String]
    /// What is inside each `body`.
    package var chapters: [String]
    /// More elements for the package's `metadata`.
    package var metadata: String = "<dc:language>en</dc:language>"
    /// The `nav` elements of the navigation document. Without any, the headings are the contents.
    package var navigation: String = ""
    /// Whether `picture` is its cover too. It is always there as `OPS/picture.png`.
    package var hasCover: Bool = false

    package init(_ title: String = "Tide Tables", by authors: [String] = ["Ana Vell"], chapters: [String]) {
        self.title = title
        self.authors = authors
        self.chapters = chapters
    }

    package var bytes: [UInt8] { zip.bytes }

    package var zip: TestZip {
        let numbers = chapters.indices.map { $0 + 1 }
        var zip = TestZip([
            "mimetype": "application/epub+zip",
            "META-INF/container.xml":
                #"<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"#,
            "OPS/nav.xhtml": Self.document(navigation),
        ])
        zip["OPS/book.opf"] = """
            <package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf" version="3.0">
            <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>\(title)</dc:title>
            \(authors.map { "<dc:creator>\($0)</dc:creator>" }.joined())\(metadata)</metadata>
            <manifest><item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            <item id="picture" href="picture.png" media-type="image/png" properties="\(hasCover ? "cover-image" : "")"/>
            \(numbers.map { #"<item id="c\#($0)" href="\#($0).xhtml" media-type="application/xhtml+xml"/>"# }.joined())
            </manifest><spine>\(numbers.map { #"<itemref idref="c\#($0)"/>"# }.joined())</spine></package>
            """
        zip.files += numbers.map { ("OPS/\($0).xhtml", Array(Self.document(chapters[$0 - 1]).utf8)) }
        zip.files.append(("OPS/picture.png", Self.picture))
        return zip
    }

    package static func document(_ body: String) -> String {
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
        <head><title>Not shown</title></head><body>\(body)</body></html>
        """
    }
}
