import Model
import Support

/// A file to open. The password goes to the worker through its socket, and is never stored.
package struct DocumentSource: Equatable, Sendable {
    package let path: Path
    package let format: FileFormat
    package let password: String?

    package init(_ path: Path, format: FileFormat = .pdf, password: String? = nil) {
        self.path = path
        self.format = format
        self.password = password
    }
}
