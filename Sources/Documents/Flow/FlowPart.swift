import Model

/// One chapter file of a book that has no fixed pages, before it is cut into them. `FlowBuilder` makes it.
struct FlowPart {
    /// A block, and a Unicode scalar in its text.
    struct Position {
        var block: Int
        var offset: Int = 0
    }

    static let sceneBreak: String = "* * *"

    /// Every link is still an address, as the book wrote it.
    var blocks: [PageText.Block] = []
    /// What links can lead to.
    var anchors: [(name: String, position: Position)] = []
    /// Where the text itself says that a printed page begins.
    var printedPages: [(label: String, position: Position)] = []
    /// A level counts from 1.
    var headings: [(level: Int, block: Int)] = []
}

extension PageText.Span {
    func moved(by distance: Int) -> PageText.Span {
        PageText.Span(style, range.lowerBound + distance..<range.upperBound + distance)
    }
}
