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
        let bytes = poppler.g_bytes_new(copy.bytes, gsize(copy.bytes.count))
        defer { poppler.g_bytes_unref(bytes) }
        guard let opened = poppler.poppler_document_new_from_bytes(bytes, nil, nil) else { return nil }
        handle = opened
        self.poppler = poppler
    }

    deinit { poppler.g_object_unref(UnsafeMutableRawPointer(handle)) }
}
