import Support

/// A PDF whose content is written in PDF's own operators, for what `TestPDF` cannot say.
///
/// `/F` is Helvetica, `/B` its bold and `/I` its oblique. In `/U` the codes from 1 stand for `glyphs`, and `/V` is the
/// same in vertical mode. `/Endless Do` takes poppler years.
package struct RawPDF {
    private static let nestedForms: Int = 40

    package var pages: [String]
    /// The entries of the information dictionary.
    package var information: String
    package var metadata: String?
    /// Each with its width in thousandths.
    package var glyphs: [(text: String, width: Int)]

    package init(
        pages: [String], information: String = "", metadata: String? = nil, glyphs: [(text: String, width: Int)] = []
    ) {
        self.pages = pages
        self.information = information
        self.metadata = metadata
        self.glyphs = glyphs
    }

    package var bytes: [UInt8] {
        var objects = ["", "", "<< \(information) >>"]
        func add(_ object: String) -> String {
            objects.append(object)
            return "\(objects.count) 0 R"
        }
        func add(stream: String, _ entries: String = "") -> String {
            add("<< \(entries) /Length \(stream.utf8.count) >>\nstream\n\(stream)\nendstream")
        }
        let form = "/Subtype /Form /BBox [0 0 9 9]"
        let endless = (0..<Self.nestedForms).reduce(add(stream: "", form)) { inner, _ in
            add(stream: "/X Do /X Do", "\(form) /Resources << /XObject << /X \(inner) >> >>")
        }
        func hex(_ units: some Sequence<UInt16>) -> String {
            String(hex: units.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] })
        }
        let pairs = zip(glyphs, UInt16(1)...).map { "1 beginbfchar <\(hex([$1]))> <\(hex($0.text.utf16))> endbfchar\n" }
        let map = add(
            stream: "begincmap\n1 begincodespacerange <0000> <FFFF> endcodespacerange\n\(pairs.joined())endcmap")
        func font(_ mode: String) -> String {
            """
            << /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-\(mode) /ToUnicode \(map)
            /DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Any
            /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>
            /FontDescriptor << /Type /FontDescriptor /FontName /Any /Flags 4 /Ascent 900 /Descent -210 >>
            /W [1 [\(glyphs.map { String($0.width) }.joined(separator: " "))]] >>] >>
            """
        }
        let resources = add(
            """
            << /XObject << /Endless \(endless) >> /Font << /U \(font("H")) /V \(font("V"))
            /B << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >>
            /I << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Oblique /Encoding /WinAnsiEncoding >>
            /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >>
            """)
        let kids = pages.map { content in
            let stream = add(stream: content)
            return add(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources \(resources) /Contents \(stream) >>")
        }
        let packet = metadata.map { "/Metadata " + add(stream: $0, "/Type /Metadata /Subtype /XML") } ?? ""
        objects[0] = "<< /Type /Catalog /Pages 2 0 R \(packet) >>"
        objects[1] = "<< /Type /Pages /Count \(pages.count) /Kids [\(kids.joined(separator: " "))] >>"

        var text = "%PDF-1.4\n"
        var table = "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n"
        for (number, object) in zip(1..., objects) {
            table += String(10_000_000_000 + text.utf8.count).dropFirst() + " 00000 n \n"
            text += "\(number) 0 obj\n\(object)\nendobj\n"
        }
        let trailer = "trailer\n<< /Size \(objects.count + 1) /Root 1 0 R /Info 3 0 R >>\n"
        return Array((text + table + trailer + "startxref\n\(text.utf8.count)\n%%EOF\n").utf8)
    }
}
