import Database
import Model
import Support

/// What is worked out from all the main files can be kept for as long as their revision stays the same.
extension Library {
    private static let fileRevisionKey: String = "file-revision"

    /// Random, so that a backup which has the same one has the same files. It changes with the books' files and their
    /// stated languages. Nil in a library that cannot be written and has none yet.
    package var fileRevision: String? {
        get throws { try state(Self.fileRevisionKey) }
    }

    /// The readable main files and what their books give as a language, oldest book first.
    package func forEachMainFile(_ body: (_ book: Int, _ hash: String, _ hasPages: Bool, _ language: String?) -> Void)
        throws
    {
        try database.forEach(
            """
            SELECT file.item, hash, page_count IS NOT NULL, field.value FROM file
            CROSS JOIN book ON book.item = file.item
            LEFT JOIN field ON field.item = file.item AND field.name = 'language'
            WHERE +hash IS NOT NULL AND role = 'main' ORDER BY file.item
            """
        ) { body($0.int(0), $0.text(1), $0.bool(2), $0.optionalText(3)) }
    }

    func startFileRevision() throws {
        try setState(Self.fileRevisionKey, to: String.randomHex(bytes: 8))
        haveFilesChanged = false
    }
}
