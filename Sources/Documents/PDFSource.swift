import Support

/// A PDF to open. The password goes to the worker through its socket, and is never stored.
package struct PDFSource: Equatable, Sendable {
    package let path: Path
    package let password: String?

    package init(_ path: Path, password: String? = nil) {
        self.path = path
        self.password = password
    }
}
