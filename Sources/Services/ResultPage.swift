/// Some of a search's results, and where the next ones begin.
package struct ResultPage<Entry: Sendable>: Sendable {
    package let entries: [Entry]
    /// To pass back as `cursor`. Nil after the last result.
    package let next: String?

    package init(entries: [Entry] = [], next: String? = nil) {
        self.entries = entries
        self.next = next
    }
}
