import Model
import Support

/// The container of a MOBI: a header, a list of where its records begin, and the records.
struct PalmDatabase {
    private static let countOffset: Int = 76
    private static let listOffset: Int = 78
    private static let entrySize: Int = 8
    /// Such a file is held twice while it is loaded.
    private static let cutLimit: SizeLimit = SizeLimit(megabytes: 256, subject: "a MOBI or AZW3 that is cut short")
    /// The header with the longest list.
    static let longestStart: Int = listOffset + Int(UInt16.max) * entrySize

    /// What a cut has left whole. Nil if there was none.
    private var remains: (recordCount: Int, size: Int)?

    /// - Parameter size: Of the whole file.
    init(start: [UInt8], size: Int, of source: DocumentSource) throws(Failure) {
        if start.starts(with: "CONT".utf8) || start.dropFirst().starts(with: "DRMION".utf8) {
            throw .kindleFormat("KFX", of: source)
        }
        if start.starts(with: "TPZ".utf8) && !Self.isBook(start) { throw .kindleFormat("Topaz", of: source) }
        guard Self.isBook(start) else { throw .damaged(source, because: "it is not \(source.format.withArticle)") }
        let offsets = (0..<start.dropFirst(Self.countOffset).prefix(2).bigEndian).map {
            start.dropFirst(Self.listOffset + $0 * Self.entrySize).prefix(4).bigEndian
        }
        guard let firstLost = offsets.firstIndex(where: { $0 > size }) else { return }
        let count = firstLost - 1
        guard count > 1, offsets[count] > Self.listOffset else {
            throw .damaged(source, because: "it is damaged or cut short")
        }
        try Self.cutLimit.check(size, reading: source.path.description)
        remains = (count, offsets[count])
    }

    var isCutShort: Bool { remains != nil }

    /// Without the records that a cut took or spoilt, since libmobi refuses a file that lacks one. Nil if there was
    /// no cut.
    func mendedBytes(of source: DocumentSource) throws(Failure) -> [UInt8]? {
        guard let remains else { return nil }
        var bytes: [UInt8] = try source.path.read(limit: Self.cutLimit)
        guard bytes.count >= remains.size else { throw .damaged(source, because: "it is damaged or cut short") }
        bytes.removeSubrange(remains.size...)
        bytes[Self.countOffset] = UInt8(truncatingIfNeeded: remains.recordCount >> 8)
        bytes[Self.countOffset + 1] = UInt8(truncatingIfNeeded: remains.recordCount)
        return bytes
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
