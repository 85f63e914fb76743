import Support
import TextTools

/// What a file's name and first bytes say about its format.
extension FileFormat {
    /// How much of a file `init(start:)` can use.
    package static let startSize: Int = 65_536
    /// Viewers accept this much before a PDF's header, and an FB2's root stands within it.
    private static let headSize: Int = 1024

    /// Nil if the bytes show none of the formats. Text, Markdown, HTML and CBZ have no sign of their own.
    package init?(start: [UInt8]) {
        let head = start.prefix(Self.headSize).drop { $0 <= 0x20 || [0xEF, 0xBB, 0xBF].contains($0) }
        if head.starts(with: "%PDF-".utf8) {
            self = .pdf
        } else if start.starts(with: "AT&TFORM".utf8) {
            self = .djvu
        } else if start.dropFirst(60).starts(with: "BOOKMOBI".utf8) {
            let firstRecord = start.dropFirst(78).prefix(4).reduce(0) { $0 << 8 | Int($1) }
            self = start[safe: firstRecord + 39] == 8 ? .azw3 : .mobi
        } else if head.starts(with: "<".utf8) && head.firstRange(of: "<FictionBook".utf8) != nil {
            self = .fb2
        } else if Self.zipEntries(in: start).contains(where: Self.marksEPUB) {
            self = .epub
        } else {
            return nil
        }
    }

    /// As the user types it: `epub`, `.EPUB` or `markdown`.
    package init(typed name: String) {
        let bare = String(name.trimmed.trimmingPrefix(".")).lowercased()
        self = bare == "text" ? .text : bare.isEmpty ? FileFormat(bare) : FileFormat(of: Path("book." + bare))
    }

    /// The format that a name's extension gives, if Shelf reads that.
    package static func named(by path: Path) -> FileFormat? {
        let format = FileFormat(of: path)
        return !path.fileExtension.isEmpty && readable.contains(format) ? format : nil
    }

    /// The same for an address, but never text or HTML.
    package static func named(byAddress address: String) -> FileFormat? {
        named(by: Path(String(Address(reference: address).path))).flatMap { $0.isDocument ? nil : $0 }
    }

    package static func isZip(_ start: [UInt8]) -> Bool { start.starts(with: [0x50, 0x4B, 3, 4]) }

    /// What a ZIP that is meant to be a book is likeliest to be, by its first file.
    package static func ofZip(_ start: [UInt8]) -> FileFormat {
        let names = zipEntries(in: start).map { Path($0.name) }
        if names.contains(where: { ["META-INF", "OEBPS", "OPS", "EPUB"].contains(where: $0.text.hasPrefix) }) {
            return .epub
        }
        let first = names.first { !$0.fileExtension.isEmpty }
        if first?.fileExtension == fb2.name { return .fb2 }
        let isComic = first?.name.lowercased() == "comicinfo.xml"
        return isComic || ["jpg", "jpeg", "png", "webp", "gif"].contains(first?.fileExtension) ? .cbz : .epub
    }

    /// Whether a download that begins like this may be a book.
    package static func mayBeBook(_ start: [UInt8]) -> Bool {
        FileFormat(start: start) != nil || isZip(start) || start.prefix(headSize).firstRange(of: "%PDF-".utf8) != nil
    }

    /// Whether this is the ticket for which Adobe's programs download a book.
    package static func isAdobeTicket(_ start: [UInt8]) -> Bool {
        start.prefix(headSize).firstRange(of: "<fulfillmentToken".utf8) != nil
    }

    private static func marksEPUB(_ entry: (name: String, start: ArraySlice<UInt8>)) -> Bool {
        entry.name == "META-INF/container.xml"
            || (entry.name == "mimetype" && entry.start.starts(with: "application/epub+zip".utf8))
    }

    /// Those that can be reached from the start without unpacking anything.
    private static func zipEntries(in bytes: [UInt8]) -> [(name: String, start: ArraySlice<UInt8>)] {
        var entries: [(name: String, start: ArraySlice<UInt8>)] = []
        var rest = bytes[...]
        while rest.starts(with: [0x50, 0x4B, 3, 4]) {
            let header = rest
            func number(_ offset: Int, _ count: Int) -> Int {
                header.dropFirst(offset).prefix(count).reversed().reduce(0) { $0 << 8 | Int($1) }
            }
            let data = header.dropFirst(30 + number(26, 2) + number(28, 2))
            entries.append((String(decoding: header.dropFirst(30).prefix(number(26, 2)), as: UTF8.self), data))
            rest = data.dropFirst(number(18, 4))
        }
        return entries
    }
}

extension Path {
    /// The name that the formats of one book share: `Tides`, for `Tides.pdf` and for `Tides.fb2.zip`.
    package var bookStem: String {
        let inner = Path(stem)
        return ["fb2", "kepub"].contains(inner.fileExtension) ? inner.stem : stem
    }
}
