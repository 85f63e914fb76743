import Support
import Terminal
import TextTools

/// Where the parts of `browse` stand on a terminal of some size.
struct BrowserLayout {
    /// The columns from which two panes fit, and three.
    private static let twoPanes: Int = 76
    private static let threePanes: Int = 116
    private static let fewestRowsForRules: Int = 14

    let size: Console.Size
    /// From left to right, with a column for a line between each two.
    let panes: [(pane: Browser.Pane, width: Int)]
    /// On a low screen what is playing has no row of its own, and gives way to any message.
    let hasPlayingRow: Bool

    init(size: Console.Size, focus: Browser.Pane, isPlaying: Bool) {
        self.size = size
        hasPlayingRow = isPlaying && size.rows >= Self.fewestRowsForRules
        let sections: Int = (size.columns / 6).clamped(to: 22...30)
        let details: Int = (size.columns * 3 / 10).clamped(to: 42...64)
        let rest: Int = size.columns - 1
        panes =
            switch size.columns {
            case Self.threePanes...:
                [(.sections, sections), (.items, rest - sections - details - 1), (.details, details)]
            case Self.twoPanes... where focus == .details: [(.items, rest - details), (.details, details)]
            case Self.twoPanes...: [(.sections, sections), (.items, rest - sections)]
            default: [(focus, size.columns)]
            }
    }

    var hasRules: Bool { size.rows >= Self.fewestRowsForRules }
    var keyRows: Int { size.rows < 8 || size.columns >= 124 ? 1 : size.columns < 56 && hasRules ? 3 : 2 }
    /// The row at which the panes begin.
    var top: Int { size.rows < 5 ? 0 : hasRules ? 2 : 1 }
    /// Of the panes, while a message takes one row.
    var height: Int { max(1, size.rows - top - (hasRules ? 1 : 0) - (hasPlayingRow ? 1 : 0) - 1 - keyRows) }
    var messageWidth: Int { size.columns - 2 }

    func rule(joint: String) -> StyledText {
        StyledText(panes.map { String(repeating: "─", count: $0.width) }.joined(separator: joint), .dim)
    }

    /// As many as fit in the rows for keys. The last two always stay, and the others give way from the end.
    func keyLines(_ keys: [HelpView.Definition]) -> [StyledText] {
        var keys: [HelpView.Definition] = keys
        while true {
            var lines: [StyledText] = []
            for (key, meaning) in keys {
                let text: StyledText = " \(key, .heading) \(meaning, .dim)"
                if let last = lines.last, last.width + 1 + text.width <= size.columns {
                    lines[lines.count - 1] = "\(last) \(text)"
                } else {
                    lines.append(text)
                }
            }
            guard lines.count > keyRows, keys.count > 2 else {
                return lines.prefix(keyRows) + Array(repeating: "", count: max(0, keyRows - lines.count))
            }
            keys.remove(at: keys.count - 3)
        }
    }
}
