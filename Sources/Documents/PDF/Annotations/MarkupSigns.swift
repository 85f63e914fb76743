import CPoppler
import Support
import TextTools

/// Tells from a PDF's bytes that it has no highlights or notes. To ask poppler is to load every page and every link.
enum MarkupSigns {
    private static let subtypes: Set<String> = ["Highlight", "Underline", "Squiggly", "StrikeOut", "Text", "FreeText"]
    private static let mostInflated: Int = 48 << 20
    /// In bytes, from an object stream's number to its type.
    private static let longestHead: Int = 400

    /// True also where that cannot be told, as in a file whose objects are encrypted.
    static func mayBe(in file: [UInt8], zlib: ZlibFunctions) -> Bool {
        if hasSubtype(file) { return true }
        var decoder = StreamDecoder(zlib: zlib, allowance: mostInflated)
        return file.ends(of: "/ObjStm").contains { end in
            start(ofObjectAround: end, in: file).flatMap { decoder.stream(at: $0, in: file) }.map {
                hasSubtype($0.data)
            }
                ?? true
        }
    }

    private static func hasSubtype(_ bytes: [UInt8]) -> Bool {
        bytes.ends(of: "/Subtype").contains { end in
            // A slice, so that a comment that never ends is not read for each of them.
            var scanner = PDFScanner(Array(bytes[end...].prefix(64)), at: 0)
            return switch scanner.takeObject() {
            case .name(let name): subtypes.contains(name)
            case .reference, nil: true
            default: false
            }
        }
    }

    /// Where its `12 0 obj` begins.
    private static func start(ofObjectAround offset: Int, in file: [UInt8]) -> Int? {
        let head: [UInt8] = Array(file[..<offset].suffix(longestHead))
        guard let end = head.ends(of: "obj").last else { return nil }
        var before: ArraySlice<UInt8> = head[..<(end - 3)]
        for _ in 0..<2 {
            while let last = before.last, last <= 0x20 { before.removeLast() }
            while let last = before.last, last.isDigit { before.removeLast() }
        }
        return offset - head.count + before.count
    }
}
