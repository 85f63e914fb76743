import Glibc
import Support

/// A download on disk, and beside it the validator that says which version of the file it is part of.
final class PartialFile {
    static let startLength: Int = 1024

    private(set) var size: Int = 0
    private(set) var start: [UInt8] = []
    /// A strong ETag or a date. Without one, the bytes cannot be resumed.
    private(set) var validator: String?
    private let path: Path
    private let note: Path
    private let file: Descriptor
    /// A digest, since the address may hold a password.
    private let source: String

    init(_ path: Path, of url: String) throws {
        self.path = path
        note = path.suffixed(".validator")
        source = Digest.of(url)
        try path.parent.createFolder()
        file = try Descriptor(path, flags: O_RDWR | O_CREAT | O_APPEND)
        guard file.lockIfFree() else {
            throw Failure(
                .locked, "write \(path)", because: "another download is writing it", remedy: "Wait for that to end.")
        }
        guard let saved = try? JSON(parsing: note.read(limit: .line)), saved["source"].string == source else { return }
        validator = saved["validator"].string.flatMap(Self.usable)
        size = try path.requireStatus().size
        start = try file.read(upTo: Self.startLength)
    }

    var isResumable: Bool { validator != nil && size > 0 }

    static func validator(in headers: [String: String]) -> String? {
        headers["etag"].flatMap(usable) ?? headers["last-modified"].flatMap(usable)
    }

    /// Empties the file first, so that a crash cannot leave old bytes under a new validator.
    func restart(validator: String?) throws {
        guard ftruncate(file.number, 0) == 0 else { throw Failure("write \(path)", errno: errno) }
        size = 0
        start = []
        self.validator = validator
        guard let validator else { return try note.remove() }
        try note.replaceQuickly(with: Array(JSON(["source": source, "validator": validator]).text.utf8))
    }

    func append(_ bytes: UnsafeRawBufferPointer) throws {
        try file.write(bytes)
        size += bytes.count
        start += bytes.prefix(Self.startLength - start.count)
    }

    func finish() throws {
        try file.synchronize()
        try note.remove()
    }

    func discard() {
        try? path.remove()
        try? note.remove()
    }

    private static func usable(_ validator: String) -> String? {
        !validator.hasPrefix("W/") && validator.utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } ? validator.nonEmpty : nil
    }
}
