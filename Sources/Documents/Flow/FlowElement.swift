import Model

extension FlowBuilder {
    /// What a piece of markup means.
    enum Element {
        /// Says nothing. It saves a reader from remembering which of its elements it opened.
        case plain
        /// Begins and ends a block.
        case division, paragraph
        /// A line of its own in a paragraph, and a division elsewhere.
        case line
        /// A block that begins the next one, if it is what it seems.
        case lead(FlowLead.Kind)
        case heading(level: Int)
        case quotation, code
        /// A poem or a stanza, in which each division is a line.
        case verse
        /// `first` is nil if the book gives none. Without a numbering, such a list has bullets.
        case list(first: Int?, numbering: Numbering? = nil, isReversed: Bool = false)
        case item, definition
        /// An item that departs from its list.
        case ownItem(number: Int?, numbering: Numbering?)
        case table, row, cell
        case span(PageText.Span.Style)
        /// A link that is shown as `[1]` if its text is only such a sign.
        case noteLink(String)
        case raised, lowered
        /// Gets quotation marks, unless it has them.
        case quoted
        /// Shares no word with the text around it.
        case apart
        /// Stands beside the text: an initial, a note in the margin, or the number of a line.
        case floating(isRight: Bool)
        /// Its text, if it is short, is the page's number and no part of the book's.
        case printedPage(label: String?, partsWords: Bool = false)
    }
}
