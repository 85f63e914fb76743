import Model
import Support
import Synchronization
import TextTools

/// A program's first search has to load Snowball and ICU. Another core does that while the library is opened.
package enum WarmUp {
    private static let hasBegun: Atomic<Bool> = Atomic(false)

    /// The caller must join the thread. Nil after the first time, and with one core.
    package static func begin() -> BackgroundThread? {
        guard !hasBegun.exchange(true, ordering: .relaxed), Environment.coreCount > 1 else { return nil }
        return try? BackgroundThread(onAnotherCore: true) {
            // In the order in which a search needs them.
            _ = Stemmer(language: Owners.usualLanguage)?.commonStart(of: "tides")
            let highlighter = Highlighter([Query.Text("tide")])
            // Long enough for a snippet to be cut at both ends.
            let filler: String = String(repeating: "low ", count: Snippet.usualWidth / 4)
            let page = PageText(stored: ":\(filler)tide’s \(filler)")
            _ = Excerpt(of: page.plain, by: highlighter, weights: [1])?.passage
        }
    }
}
