import CPoppler
import Glibc
import Support
import TestSupport
import Testing

/// Which words a picture shows in colour. Where the words stand is asked of `pdftotext`, and not of Shelf.
struct Colouring {
    private let width: Int
    private let pixels: [UInt8]

    /// Of a PNG at 72 dpi.
    init(_ file: Path) throws {
        typealias Begin = @convention(c) (UnsafeMutableRawPointer, UnsafePointer<CChar>) -> Int32
        typealias Finish =
            @convention(c) (
                UnsafeMutableRawPointer, UnsafeRawPointer?, UnsafeMutableRawPointer, Int32, UnsafeRawPointer?
            ) -> Int32
        let library = try #require(dlopen("libpng16.so.16", RTLD_LAZY))
        let begin = unsafeBitCast(try #require(dlsym(library, "png_image_begin_read_from_file")), to: Begin.self)
        let finish = unsafeBitCast(try #require(dlsym(library, "png_image_finish_read")), to: Finish.self)
        let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        defer { image.deallocate() }
        image.initialize(to: shelf_fast_png_image(0, 0, 0))
        try #require(file.withCString { begin(image, $0) } != 0)
        image.pointee.format = shelf_fast_png_image(0, 0, 0).format
        width = Int(image.pointee.width)
        var bytes = [UInt8](repeating: 0, count: width * Int(image.pointee.height) * 3)
        let status: Int32 = finish(image, nil, &bytes, 0, nil)
        try #require(status != 0)
        pixels = bytes
    }

    /// Such as `tide:green`, in poppler's order. A word that is coloured only in part has a question mark.
    func words(onPage page: Int, of pdf: Path) throws -> [String] {
        let range: [String] = ["-f", String(page), "-l", String(page)]
        let listing: [String] = try ProgramOutput.of(
            try #require(Environment.program(named: "pdftotext")), ["-bbox", "-cropbox"] + range + [pdf.text, "-"]
        ).1
        return listing.filter { $0.contains("<word ") }.compactMap { line in
            let edges: [Double] = line.split(separator: "\"").compactMap { Double($0) }
            let word: Substring = line.drop { $0 != ">" }.dropFirst().prefix { $0 != "<" }
            // Print hides some of the colour, so each third of the word is searched for its commonest.
            let isWide: Bool = edges[2] - edges[0] > edges[3] - edges[1]
            let thirds: [String?] = [0.1, 0.4, 0.7].map { start in
                let along: [Double] = (0..<8).map { start + Double($0) * 0.025 }
                let across: [Double] = (2..<9).map { Double($0) / 10 }
                let found: [String] = (isWide ? along : across).flatMap { x in
                    (isWide ? across : along).compactMap { y in
                        colour(x: edges[0] + (edges[2] - edges[0]) * x, y: edges[1] + (edges[3] - edges[1]) * y)
                    }
                }
                return Dictionary(grouping: found) { $0 }.max { $0.value.count < $1.value.count }?.key
            }
            guard let colour = thirds.compactMap(\.self).first else { return nil }
            return "\(word):\(colour)" + (thirds.allSatisfy { $0 == colour } ? "" : "?")
        }
    }

    /// Nil for a grey.
    func colour(x: Double, y: Double) -> String? {
        let start: Int = (Int(y) * width + Int(x)) * 3
        let (red, green, blue) = (Int(pixels[start]), Int(pixels[start + 1]), Int(pixels[start + 2]))
        guard max(red, green, blue) - min(red, green, blue) > 30 else { return nil }
        if blue > max(red, green) { return red > green ? "purple" : "blue" }
        return green > red ? "green" : green - blue > red - green ? "yellow" : "red"
    }
}

extension ShelfProgram {
    @discardableResult
    func importPDF(_ pages: [TestPDF.Page], as name: String = "tides.pdf") throws -> Path {
        let file: Path = try scratch.write(name, bytes: TestPDF(title: "Tides", layout: pages).bytes)
        try json("import", file.text)
        return file
    }

    func rendered(page: Int = 1, _ flags: String...) throws -> Path {
        let file: Path = scratch[String.randomHex(bytes: 4) + ".png"]
        try json(["render", "1", String(page), "--dpi", "72", "--output", file.text] + flags)
        return file
    }

    func exportedPDF(_ flags: String...) throws -> Path {
        let file: Path = scratch["out/" + String.randomHex(bytes: 4) + ".pdf"]
        try json(["export", "1", "--output", file.text] + flags)
        return file
    }

    /// As poppler's own program draws it.
    func drawn(page: Int = 1, of pdf: Path) throws -> Colouring {
        let stem: Path = scratch[String.randomHex(bytes: 4)]
        try TestScan.run(
            "pdftoppm", ["-png", "-singlefile", "-cropbox", "-r", "72", "-f", String(page), pdf.text, stem.text])
        return try Colouring(stem.suffixed(".png"))
    }

    /// Each as `page passage|note|colour`.
    func noteLines(_ operands: String...) throws -> [String] {
        try json(["notes"] + operands)["notes"].list.map { note in
            "\(note["page"].int ?? 0) "
                + ["text", "note", "colour"].map { note[$0].string ?? "" }.joined(separator: "|")
        }
    }
}

/// The entries of a mark over some characters of a line of `courierPage`.
func mark(_ subtype: String = "Highlight", row: Int, _ columns: Range<Int>, _ more: String = "/C [1 1 0]") -> String {
    let (left, right) = (72 + columns.lowerBound * 6, 72 + columns.upperBound * 6)
    let (top, bottom) = (700 - row * 14, 689 - row * 14)
    return "/Subtype /\(subtype) /Rect [\(left) \(bottom) \(right) \(top)] "
        + "/QuadPoints [\(left) \(top) \(right) \(top) \(left) \(bottom) \(right) \(bottom)] \(more)"
}

/// Each character is 6 points wide.
func courierPage(_ rows: [String], annotations: [String] = []) -> TestPDF.Page {
    var page = TestPDF.Page(
        lines: rows.enumerated().map { TestPDF.Line($1, y: 100 + Double($0) * 14, size: 10, font: .courier) })
    page.annotations = annotations
    return page
}
