import CPoppler
import Formats
import Model
import Support
import TextTools

@testable import Documents

func fuzz(_ format: Format, with bytes: [UInt8]) {
    // The length chooses the circumstances, so that no byte of the input is spent on them.
    let name = bytes.count.isMultiple(of: 3) ? "Ana - Salt.txt" : "list.json"
    let location: Source.Location =
        bytes.count.isMultiple(of: 2) ? .file(Path("/lists/\(name)")) : .web("https://a.example/lists/\(name)?page=1")
    _ = Format.recognise(start: bytes, fileName: name)
    do {
        let parsed: Parsed = try format.read(bytes, from: Source(name: name, location: location))
        for notes in parsed.notes {
            precondition(Set(notes.entries.map(\.key)).count == notes.entries.count, "Two notes have one key.")
            for entry in notes.entries {
                let place: Annotation.DevicePlace = entry.devicePlace
                for text in [entry.passage, entry.note, place.label, place.section] { requirePrintable(text ?? "") }
                precondition((0...1).contains(entry.locator.fraction ?? 0) && entry.locator.part >= 0)
            }
            if case .web = location {
                precondition(
                    notes.book.paths.isEmpty && notes.book.devicePath == nil, "Notes from the web named a file.")
            }
        }
        for draft in parsed.drafts {
            guard let item = try? draft.item.validated() else { continue }
            for text in [item.title] + item.creators + item.tags { requirePrintable(text) }
            if case .web = location {
                precondition(item.book?.file == nil && item.picture.path == nil, "A list from the web named a file.")
            }
        }
    } catch {
        precondition(Failure(error).kind != .program, "\(error)")
    }
}

func fuzzPageText(_ stored: String) {
    let page = PageText(stored: stored)
    requirePrintable(page.plain)
    _ = PageText(blocks: page.blocks).lines(width: stored.utf8.count % 90)
}

private let zlib: ZlibFunctions = {
    var zlib = ZlibFunctions()
    guard shelf_load_zlib(&zlib) == nil else { fatalError("zlib could not be loaded.") }
    return zlib
}()

func fuzzRewriting(_ bytes: [UInt8]) {
    // Most changes spoil the cross-references, so objects and streams are also read without them.
    var decoder = StreamDecoder(zlib: zlib, allowance: 1 << 20)
    for end in bytes.ends(of: "endobj").prefix(16) { _ = decoder.stream(at: end, in: bytes) }
    _ = MarkupSigns.mayBe(in: bytes, zlib: zlib)
    fuzzMarks(bytes)
    guard var copy = PDFCopy(bytes, zlib: zlib) else { return }
    _ = copy.dropPages(before: 2)
    copy.reduceToText()
    copy.finish()
}
