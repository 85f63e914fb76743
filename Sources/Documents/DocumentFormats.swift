import Model

/// Which formats Shelf can read.
package enum DocumentFormats {
    package static func canRead(_ format: FileFormat) -> Bool { extractorVersion(for: format) != nil }

    /// Stored text that an earlier version extracted is extracted again. Nil for a format with no engine.
    package static func extractorVersion(for format: FileFormat) -> Int? { format == .pdf ? 1 : nil }
}
