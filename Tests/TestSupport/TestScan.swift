import Support

/// Pictures of text, made with poppler's and djvulibre's own tools.
package enum TestScan {
    /// Of the top of a page, at 200 dpi.
    private static let size: (width: Int, height: Int) = (1696, 600)

    /// A page of a PDF that shows these lines as a picture, under any real ones.
    package static func page(showing lines: [TestPDF.Line], stamp: String = "") throws -> TestPDF.Page {
        let rows = try picture(of: lines, as: ["-mono"]).suffix(size.width / 8 * size.height)
        let digits = Array("0123456789abcdef".utf8)
        let hex = String(decoding: rows.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] }, as: UTF8.self)
        var page = TestPDF.Page(lines: stamp.isEmpty ? [] : [TestPDF.Line(stamp, y: 740)])
        page.drawing = """
            q 610.56 0 0 216 0 576 cm
            BI /W \(size.width) /H \(size.height) /BPC 1 /CS /G /D [1 0] /F /AHx ID \(hex)>
            EI Q
            """
        return page
    }

    package static func page(showing text: String, stamp: String = "") throws -> TestPDF.Page {
        try page(showing: TestPDF.Page(text).lines, stamp: stamp)
    }

    /// - Parameter options: Those of `pdftoppm` that choose a format.
    package static func picture(of lines: [TestPDF.Line], as options: [String]) throws -> [UInt8] {
        let scratch = try Scratch()
        let pdf = try scratch.write("page.pdf", bytes: TestPDF(layout: [TestPDF.Page(lines: lines)]).bytes)
        let crop = ["-r", "200", "-W", String(size.width), "-H", String(size.height), "-singlefile"]
        try run("pdftoppm", options + crop + [pdf.text, scratch["picture"].text])
        return try scratch.path.children().first { $0.stem == "picture" }?.read(limit: .picture) ?? []
    }

    /// A bundled DjVu with a picture of each text.
    /// - Parameter script: For `djvused`, to add text, an outline or metadata.
    package static func writeDjVu(to file: Path, showing texts: [String], script: String = "") throws {
        let scratch = try Scratch()
        let pages: [String] = try zip(1..., texts).map { number, text in
            let picture = try scratch.write("page.pbm", bytes: picture(of: TestPDF.Page(text).lines, as: ["-mono"]))
            try run("cjb2", ["-dpi", "200", picture.text, scratch["p\(number).djvu"].text])
            return scratch["p\(number).djvu"].text
        }
        try run("djvm", ["-c", file.text] + pages)
        try run("djvused", [file.text, "-s", "-f", scratch.write("script", script).text])
    }

    package static func run(_ name: String, _ arguments: [String]) throws {
        let program = Environment.program(named: name) ?? Path(name)
        let (ending, lines) = try ProgramOutput.of(program, arguments, within: 120)
        guard ending == .exited(0) else {
            throw Failure(.program, "run \(name)", because: lines.joined(separator: " "), remedy: "")
        }
    }
}
