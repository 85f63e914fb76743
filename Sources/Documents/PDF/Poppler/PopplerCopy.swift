import CPoppler
import Support

/// A PDF that is rewritten in memory to spare poppler work, and then opened.
final class PopplerCopy {
    let handle: OpaquePointer
    private let poppler: Poppler

    /// Nil if the file is too large or unusual, or if `rewrite` gives up. The original then serves.
    init?(of path: Path, size: Int, poppler: Poppler, rewrite: (inout PDFCopy) -> Bool) {
        guard var copy = PDFCopy(of: path, size: size, zlib: poppler.zlib), rewrite(&copy) else { return nil }
        copy.finish()
        let bytes: OpaquePointer? = LentBytes(copy.bytes).lend(to: poppler)
        defer { poppler.g_bytes_unref(bytes) }
        guard let opened = poppler.poppler_document_new_from_bytes(bytes, nil, nil) else { return nil }
        handle = opened
        self.poppler = poppler
    }

    deinit { poppler.g_object_unref(UnsafeMutableRawPointer(handle)) }
}

/// Keeps an array's storage for as long as GLib refers to it, which saves copying megabytes.
private final class LentBytes {
    private let bytes: [UInt8]

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    func lend(to poppler: Poppler) -> OpaquePointer? {
        bytes.withUnsafeBytes { storage in
            poppler.g_bytes_new_with_free_func(
                storage.baseAddress, gsize(storage.count),
                { owner in if let owner { Unmanaged<LentBytes>.fromOpaque(owner).release() } },
                Unmanaged.passRetained(self).toOpaque())
        }
    }
}
