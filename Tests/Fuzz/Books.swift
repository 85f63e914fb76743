import Glibc
import Model
import Support
import TestSupport
import TextTools

@testable import Documents

/// An archive is read from a file, which here lives in memory.
let scratchFile: Path = {
    let name = "/shelf-fuzz-\(getpid())"
    let descriptor = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0o600)
    shm_unlink(name)
    return Path("/proc/self/fd/\(descriptor)")
}()

func fuzzEngine<Engine: WholeFileEngine>(_ type: Engine.Type, with bytes: [UInt8]) {
    guard !bytes.isEmpty, !FileFormat.isZip(bytes) else { return }
    requireSound { () throws(Failure) in try Engine(DocumentSource(scratchFile), bytes: bytes) }
}

/// The input is the archive's files, each after a `~` and its name on a line.
func fuzzEPUB(_ bytes: [UInt8]) {
    var zip = TestZip()
    zip.files = bytes.split(separator: UInt8(ascii: "~")).map { file in
        let name = file.prefix { !$0.isLineEnd }
        return (name.string, Array(file[name.endIndex...].dropFirst()))
    }
    guard (try? Descriptor(scratchFile, flags: O_WRONLY | O_TRUNC).write(zip.bytes)) != nil else {
        fatalError("The archive could not be written.")
    }
    requireSound { () throws(Failure) in
        try EPUBEngine(DocumentSource(scratchFile, format: .epub), status: scratchFile.requireStatus())
    }
}

/// The input stands for what libmobi hands over, with a `~` between the parts: a byte for its kind, the rows of its
/// index, their labels, a flow, and its files.
func fuzzMOBI(_ bytes: [UInt8]) {
    let source = DocumentSource(scratchFile, format: .mobi)
    _ = try? PalmDatabase(start: bytes, size: bytes.count, of: source)
    let parts = bytes.split(separator: UInt8(ascii: "~"), omittingEmptySubsequences: false).map(Array.init)
    guard parts.count > 4, let kind = parts[0].first else { return }
    var content = MOBIContent(encoding: [.utf8, .western, .unstated][Int(kind / 2 % 3)], isKF8: kind % 2 == 1)
    content.index.rows = parts[1].split(separator: 0x0A).map { row in
        let tags = row.split(separator: 0x20).map { tag in
            tag.split(separator: UInt8(ascii: ",")).map { Int(UInt32($0.string) ?? .max) }
        }
        return Dictionary(tags.map { ($0.first ?? 0, Array($0.dropFirst())) }) { first, _ in first }
    }
    content.index.labels = [parts[2]]
    content.flows = [parts[3]]
    content.files = Array(parts[4...])
    content.fragmentStarts = content.files.indices.map { content.files[..<$0].joined().count }
    if let text = try? MOBIText(taking: &content, of: source, holdsPicture: { $0 < 3 }) { requireSound(text.book) }
}

private func requireSound(_ open: () throws(Failure) -> any FlowEngine) {
    do {
        let engine = try open()
        let facts = engine.facts(readingPages: true)
        precondition(!facts.title.isEmpty, "A book has no title.")
        for text in [facts.title, facts.authors] + facts.tags + facts.details.values + facts.notices {
            requirePrintable(text)
        }
        _ = try? engine.cover()
        for name in requireSound(engine.book) { _ = try? engine.resource(named: name) }
    } catch {
        precondition(error.kind != .program, "\(error)")
    }
}

/// Returns the names of its pictures.
@discardableResult
private func requireSound(_ book: FlowBook) -> [String] {
    let texts = (1...book.pageCount).map { book.page($0).text }
    let pages = texts.map(\.blocks)
    func requirePlace(_ page: Int, _ block: Int) {
        let count = pages[safe: page - 1]?.count ?? -1
        precondition(block >= 0 && (block < count || (block, count) == (0, 0)), "A place lies outside its book.")
    }
    for (text, blocks) in zip(texts, pages) {
        requirePrintable(text.stored)
        precondition(!blocks.isEmpty || pages.count == 1, "A page is blank.")
        _ = text.lines(width: 20 + text.stored.utf8.count % 60)
        for block in blocks {
            for span in block.spans {
                let length = block.text.unicodeScalars.count
                precondition(!span.range.isEmpty && span.range.upperBound <= length, "A span lies outside its text.")
                if case .link(.page(let page, let block)) = span.style { requirePlace(page, block) }
            }
        }
    }
    for entry in book.navigation.outline {
        requirePrintable(entry.title)
        if let page = entry.page { requirePlace(page, entry.block) }
    }
    for printed in book.navigation.printedPages {
        requirePrintable(printed.label)
        requirePlace(printed.page, printed.block)
    }
    return pages.joined().compactMap(\.resource)
}
