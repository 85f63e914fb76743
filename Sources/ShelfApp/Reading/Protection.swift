import Model

extension ItemFile {
    /// A file that was inspected and gave no pages has DRM, or as a PDF a password.
    package var hasDRM: Bool { hash != nil && pageCount == nil && format != .pdf }
}
