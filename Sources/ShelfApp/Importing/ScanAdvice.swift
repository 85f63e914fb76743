import Model
import TextTools

extension [Item] {
    /// What to tell the user who has just added these scans.
    package var scanAdvice: String? {
        guard let first else { return nil }
        guard count > 1 else { return "\(first.title.quoted) is a scan with no text: `ocr \(first.id)` reads it." }
        return "\(count.counted("book")) are scans: `books has:scan` lists them, and `ocr has:scan --all` reads them."
    }
}
