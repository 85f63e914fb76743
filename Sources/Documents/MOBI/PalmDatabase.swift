import Model
import Support

/// The container of a MOBI: a header, a list of where its records begin, and the records.
struct PalmDatabase {
    private static let countOffset: Int = 76
    private static let listOffset: Int = 78
    private static let entrySize: Int = 8

    /// Without the records that a cut took or spoilt, since libmobi refuses a file that lacks one.
    private(set) var bytes: [UInt8]
    private(set) var isCutShort: Bool = false

    init(_ whole: [UInt8], of source: DocumentSource) throws(Failure) {
        bytes = whole
        if whole.starts(with: "CONT".utf8) || whole.dropFirst().starts(with: "DRMION".utf8) {
            throw .kindleFormat("KFX", of: source)
        }
        if whole.starts(with: "TPZ".utf8) && !Self.isBook(whole) { throw .kindleFormat("Topaz", of: source) }
        guard Self.isBook(whole) else { throw .damaged(source, because: "it is not \(source.format.withArticle)") }
        let starts = (0..<whole.dropFirst(Self.countOffset).prefix(2).bigEndian).map {
            whole.dropFirst(Self.listOffset + $0 * Self.entrySize).prefix(4).bigEndian
        }
        guard let firstLost = starts.firstIndex(where: { $0 > whole.count }) else { return }
        let count = firstLost - 1
        guard count > 1, starts[count] > Self.listOffset else {
            throw .damaged(source, because: "it is damaged or cut short")
        }
        isCutShort = true
        bytes.removeSubrange(starts[count]...)
        bytes[Self.countOffset] = UInt8(truncatingIfNeeded: count >> 8)
        bytes[Self.countOffset + 1] = UInt8(truncatingIfNeeded: count)
    }

    private static func isBook(_ bytes: [UInt8]) -> Bool {
        ["BOOKMOBI", "TEXtREAd"].contains { bytes.dropFirst(60).starts(with: $0.utf8) }
    }
}

extension ArraySlice<UInt8> {
    /// Of its first four bytes, or fewer.
    var bigEndian: Int { prefix(4).reduce(0) { $0 << 8 | Int($1) } }
}

extension Failure {
    static func kindleFormat(_ name: String, of source: DocumentSource) -> Failure {
        Failure(
            .invalid, "read \(source.path)", because: "it is in Amazon's \(name) format, which Shelf does not read",
            remedy: "Read it in a Kindle program, or get it as EPUB, AZW3, MOBI or PDF.")
    }
}
