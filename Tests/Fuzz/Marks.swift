import Model
import Support
import TextTools

@testable import Documents
@testable import Formats

/// Poppler is not fuzzed, so the input also stands for what it hands over: each line is a line of a page, and the comment
/// and date of a mark whose corners are that line's first bytes.
func fuzzMarks(_ bytes: [UInt8]) {
    let rows: [ArraySlice<UInt8>] = Array(bytes.split(separator: 0x0A).prefix(40))
    let lines: [[PlacedWord]] = rows.enumerated().map { number, row in
        row.split(separator: 0x20).prefix(20).compactMap { word in
            let left: Int = (word.startIndex - row.startIndex) * 5
            let top: Int = number * 6 + Int(word.first ?? 0) % 4
            return PlacedWord(
                String(decoding: word.prefix(40), as: UTF8.self), left: left, top: top, right: left + word.count * 5,
                bottom: top + 5)
        }
    }
    let area = Box(left: 0, top: 0, right: 255, bottom: 255)
    let scan = ScanLayout(lines, in: area)
    let text = PageText(blocks: scan.fragments.map { PageText.Block(.paragraph, $0.text) })
    let printed: PrintedText = scan.printed(on: area).turned(by: bytes.count % 4)
    let page = Page(number: 1, label: "1", text: PageText(blocks: text.blocks.dropFirst().reversed()))
    let map: PageMap = PageMap(text, places: scan.fragments.map { [$0.box] }, printed: printed).translated(
        to: page.text)
    for row in rows.prefix(8) {
        let words = String(decoding: row, as: UTF8.self)
        let edges: [Double] = (row + [0, 0, 0, 0]).prefix(4).map { Double($0) }
        let box = Box(left: edges[0], top: edges[1], right: edges[0] + edges[2], bottom: edges[1] + edges[3])
        let markup = PDFMarkup(
            key: "0", area: box, boxes: row.count.isMultiple(of: 5) ? [] : [box], tint: nil, comment: words,
            modified: Timestamp(pdfDate: words))
        let annotation: FileAnnotation? = markup.annotation(on: page, text: BookText([page], of: .pdf), map: map)
        for entry in annotation?.entries(pageCount: 1) ?? [] {
            requirePrintable(entry.note + (entry.passage ?? ""))
            _ = map.areas(of: entry.locator.offset..<entry.locator.offset + row.count)
        }
        _ = MarkdownText.heading(words) + YAMLText.number(words)
    }
    let whole = String(decoding: bytes, as: UTF8.self)
    _ = CopyStamp(producer: whole)?.producer(after: whole)
    _ = MarkdownText.paragraphs(whole)
    var message = Message(bytes: bytes)
    _ = FileAnnotations(from: &message)
    message = Message(bytes: bytes)
    var pixels = [UInt8](repeating: 0xFF, count: 7 * 5)
    pixels.withUnsafeMutableBufferPointer { buffer in
        guard let start = buffer.baseAddress else { return }
        PageMarks(from: &message).additions.paint(on: start, size: PictureSize(width: 7, height: 5)) { [$0.red] }
    }
}
