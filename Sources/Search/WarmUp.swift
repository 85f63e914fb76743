import Model
import Support
import Synchronization
import TextTools

/// A program's first search has to load Snowball and ICU's tables. Another core does that while the indexes are read.
enum WarmUp {
    private static let hasBegun: Atomic<Bool> = Atomic(false)

    /// The caller must join the thread. Nil after the first time, and with one core.
    static func begin() -> BackgroundThread? {
        guard !hasBegun.exchange(true, ordering: .relaxed), Environment.coreCount > 1 else { return nil }
        return try? BackgroundThread {
            // In the order in which a search needs them.
            _ = Stemmer(language: Owners.usualLanguage)?.commonStart(of: "tides")
            let highlighter = Highlighter([Query.Text("tide")])
            let page = PageText(stored: ":The tide’s out.")
            _ = Excerpt(of: page.plain, by: highlighter, weights: [1])?.passage
        }
    }
}
