import CPoppler
import Support

/// The functions of poppler, glib, cairo, libpng and zlib, loaded on first use: `poppler.g_free(pointer)`.
@dynamicMemberLookup
final class Poppler {
    // Safe because a worker has only one thread.
    nonisolated(unsafe) private static var loaded: Poppler?

    private var functions: PopplerFunctions = PopplerFunctions()
    private(set) var png: PNGFunctions = PNGFunctions()
    private(set) var zlib: ZlibFunctions = ZlibFunctions()

    static func load(toRead path: Path) throws(Failure) -> Poppler {
        if let loaded { return loaded }
        let poppler = Poppler()
        if let complaint = shelf_load_poppler(&poppler.functions) ?? shelf_load_png(&poppler.png)
            ?? shelf_load_zlib(&poppler.zlib)
        {
            throw Failure("read \(path)", lacking: "poppler", String(cString: complaint), package: "libpoppler-glib8")
        }
        loaded = poppler
        return poppler
    }

    subscript<Function>(dynamicMember name: KeyPath<PopplerFunctions, Function?>) -> Function {
        guard let function = functions[keyPath: name] else { preconditionFailure("Loading binds every function.") }
        return function
    }

    /// Looks it up if it is only a name. Nil if the document lacks that.
    func resolve(_ destination: PopplerDest, in document: OpaquePointer) -> PopplerDest? {
        guard destination.type == POPPLER_DEST_NAMED else { return destination }
        guard let name = destination.named_dest, let found = self.poppler_document_find_dest(document, name) else {
            return nil
        }
        defer { self.poppler_dest_free(found) }
        return found.pointee
    }

    /// Copies a string that glib allocated, and frees it.
    func take(_ string: UnsafeMutablePointer<CChar>?) -> String? {
        defer { self.g_free(string) }
        return string.map { String(cString: $0) }
    }
}
