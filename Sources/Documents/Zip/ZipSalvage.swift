import CZip
import Support

/// Walks a ZIP from its start with libarchive, for when the directory at its end is damaged or was never downloaded.
enum ZipSalvage {
    private static let sizeLimit: SizeLimit = SizeLimit(megabytes: 512, subject: "a damaged archive, unpacked")

    /// Those that are whole.
    static func files(in source: DocumentSource) throws(Failure) -> [(name: String, bytes: [UInt8])] {
        let library = try LazyLibrary(
            ArchiveFunctions(), named: "libarchive", package: "libarchive13", toRead: source.path,
            load: shelf_load_archive)
        shelf_use_utf8_names()
        guard let archive = library.archive_read_new() else { return [] }
        defer { _ = library.archive_read_free(archive) }
        _ = library.archive_read_support_format_zip_streamable(archive)
        guard source.path.withCString({ library.archive_read_open_filename(archive, $0, 1 << 16) }) == ARCHIVE_OK else {
            return []
        }
        var files: [(name: String, bytes: [UInt8])] = []
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        var entry: OpaquePointer?
        var entryCount = 0
        var size = 0
        while library.archive_read_next_header(archive, &entry) >= ARCHIVE_WARN, let current = entry {
            entryCount += 1
            try ZipArchive.entryLimit.check(entryCount, reading: source.path.description)
            guard let name = library.archive_entry_pathname(current).map({ String(cString: $0) }) else { continue }
            var bytes: [UInt8] = []
            var count = 0
            repeat {
                count = library.archive_read_data(archive, &buffer, 1 << 16)
                bytes += buffer.prefix(max(0, count))
                try sizeLimit.check(size + bytes.count, reading: source.path.description)
            } while count > 0
            size += bytes.count
            if count == 0 { files.append((name, bytes)) }
            entry = nil
        }
        return files
    }
}
