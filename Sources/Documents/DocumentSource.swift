import Model
import Support

/// A file to open. The password goes to the worker through its socket, and is never stored.
package struct DocumentSource: Equatable, Sendable {
    package let path: Path
    package let format: FileFormat
    package let password: String?

    /// - Parameter format: Nil to go by the file's content, and failing that its name.
    package init(_ path: Path, format: FileFormat? = nil, password: String? = nil) {
        self.path = path
        self.format = format ?? DocumentFormats.format(toOpen: path)
        self.password = password
    }
}
