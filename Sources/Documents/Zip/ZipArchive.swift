import CZip
import Model
import Support
import TextTools

/// The files inside a ZIP, read into memory. Nothing is ever unpacked to disk, so no name in it can lead anywhere.
final class ZipArchive {
    static let entryLimit: CountLimit = CountLimit(50_000, "files inside")

    /// Of its files, in the order of the archive, with `/` between folders.
    private(set) var names: [String] = []
    /// Whether its directory is damaged, so that it has only the files that could be found without that.
    var isSalvaged: Bool { handle == nil }

    private let source: DocumentSource
    private let zip: LazyLibrary<ZipFunctions>
    private let handle: OpaquePointer?
    private var salvaged: [[UInt8]] = []
    /// Strings that differ only as NFC and NFD do are equal, so this finds either.
    private var positions: [String: Int] = [:]
    private lazy var foldedNames: [String: String] = Dictionary(names.map { ($0.lowercased(), $0) }) { first, _ in first
    }

    init(_ source: DocumentSource) throws(Failure) {
        self.source = source
        let start = try source.path.readStart(count: 4)
        let zip = try LazyLibrary(
            ZipFunctions(), named: "libzip", package: SHELF_ZIP_PACKAGE, toRead: source.path, load: shelf_load_zip)
        self.zip = zip
        handle = source.path.withCString { zip.zip_open($0, ZIP_RDONLY, nil) }
        if let handle {
            try listEntries(of: handle)
            return
        }
        guard FileFormat.isZip(start) else {
            throw .damaged(source, because: start.isEmpty ? "it is empty" : "it is not \(source.format.withArticle)")
        }
        for (name, bytes) in try ZipSalvage.files(in: source) {
            add(name, at: salvaged.count)
            salvaged.append(bytes)
        }
        if names.isEmpty { throw .damaged(source, because: "it is damaged or cut short") }
    }

    deinit { if let handle { zip.zip_discard(handle) } }

    /// Files that macOS and other systems add, which are no part of the book.
    static func isLitter(_ name: String) -> Bool {
        name.split(separator: "/").contains { $0 == "__MACOSX" || ($0.hasPrefix(".") && $0 != ".") }
    }

    /// The name as the archive has it, which may differ in case.
    func find(_ name: String) -> String? { positions[name] != nil ? name : foldedNames[name.lowercased()] }

    /// The limit is applied to what comes out, whatever size the archive claims.
    func read(_ name: String, limit: SizeLimit) throws(Failure) -> [UInt8] {
        guard let position = find(name).flatMap({ positions[$0] }) else {
            throw .damaged(source, because: "\(name.quoted) is missing from it")
        }
        let subject = "\(name.quoted) in \(source.path)"
        guard let handle else {
            try limit.check(salvaged[position].count, reading: subject)
            return salvaged[position]
        }
        var status = zip_stat_t()
        _ = zip.zip_stat_index(handle, UInt64(position), 0, &status)
        try limit.check(Int(clamping: status.size), reading: subject)
        guard let file = zip.zip_fopen_index(handle, UInt64(position), 0) else {
            let cause = status.encryption_method == 0 ? "is packed in a way that is not known" : "needs a password"
            throw .damaged(source, because: "\(name.quoted) in it \(cause)")
        }
        defer { _ = zip.zip_fclose(file) }
        // One byte more shows a false size, and makes libzip compare the checksum.
        let room = Int(clamping: status.size) + 1
        var isSound = true
        let bytes = [UInt8](unsafeUninitializedCapacity: room) { buffer, filled in
            while filled < room, let start = buffer.baseAddress {
                let count = Int(zip.zip_fread(file, start + filled, UInt64(room - filled)))
                isSound = count >= 0
                if count <= 0 { break }
                filled += count
            }
        }
        guard isSound, bytes.count < room else { throw .damaged(source, because: "\(name.quoted) in it is damaged") }
        return bytes
    }

    private func listEntries(of handle: OpaquePointer) throws(Failure) {
        let count = Int(clamping: zip.zip_get_num_entries(handle, 0))
        try Self.entryLimit.check(count, reading: source.path.description)
        for position in 0..<max(0, count) {
            // Many tools write UTF-8 without saying so. The guess falls back on the format's own CP437.
            let raw = zip.zip_get_name(handle, UInt64(position), ZIP_FL_ENC_RAW).flatMap {
                String(validatingCString: $0)
            }
            let name = raw ?? zip.zip_get_name(handle, UInt64(position), ZIP_FL_ENC_GUESS).map { String(cString: $0) }
            if let name { add(name, at: position) }
        }
    }

    private func add(_ written: String, at position: Int) {
        let bytes = written.utf8.map { $0.equals("\\") ? UInt8(ascii: "/") : $0 }
        guard let last = bytes.last, !last.equals("/") else { return }
        let steps = bytes.split(separator: UInt8(ascii: "/")).filter { !$0.elementsEqual(".".utf8) }
        let name = String(decoding: Array(steps.joined(separator: "/".utf8)), as: UTF8.self)
        if positions.updateValue(position, forKey: name) == nil { names.append(name) }
    }
}
