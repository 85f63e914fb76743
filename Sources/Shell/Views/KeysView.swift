import Support
import Terminal
import TextTools

/// The keys of the full screens, for `help keys`.
enum KeysView {
    static var json: JSON {
        func json(_ keys: [HelpView.Definition]) -> JSON {
            .array(keys.map { ["keys": JSON($0.term), "meaning": JSON($0.meaning)] })
        }
        return [
            "keys": json(ReaderAction.definitions),
            "browse": json(BrowserAction.definitions + BrowserAction.queueDefinitions),
            "selecting": json(SelectionAction.definitions), "highlight": json(ReaderAction.highlightDefinitions),
            "player": json(PlayerKeys.definitions),
        ]
    }

    static func show(on console: Console) throws {
        try console.paged {
            try console.say("\("Keys in the reader", .heading), which `read` and `continue` open")
            try HelpView.define(ReaderAction.definitions, on: console)
            try console.say("\n\("While text is selected", .heading)")
            try HelpView.define(SelectionAction.definitions, on: console)
            try console.say("\n\("On a highlight", .heading)")
            try HelpView.define(ReaderAction.highlightDefinitions, on: console)
            try console.say("\n\("Keys in `browse`", .heading)")
            try HelpView.define(BrowserAction.definitions + BrowserAction.queueDefinitions, on: console)
            try console.say("\n\("The player", .heading), in the reader and in `browse`")
            try HelpView.define(PlayerKeys.definitions, on: console)
        }
    }
}

extension Screen {
    /// - Parameters:
    ///   - player: They stand beside the others if there is room, or else after them.
    ///   - isNeeded: Whether those are worth a further screenful.
    func show(keys: [HelpView.Definition], player: [HelpView.Definition] = [], isNeeded: Bool = true) throws {
        let main: [StyledText] = keys.map { " \($0.term.padded(to: 10), .bold) \($0.meaning)" }
        guard !player.isEmpty else { return try show(main, titled: "Keys") }
        let side: [StyledText] =
            [" \("The player", .heading)"] + player.map { " \($0.term.padded(to: 4), .bold) \($0.meaning)" }
        let width: Int = (main.map(\.width).max() ?? 0) + 2
        if width + (side.map(\.width).max() ?? 0) <= size.columns {
            let rows: Range<Int> = 0..<max(main.count, side.count)
            return try show(
                rows.map { "\((main[safe: $0] ?? "").fitted(to: width))\(side[safe: $0] ?? "")" }, titled: "Keys")
        }
        if main.count + 1 + side.count <= height { return try show(main + [""] + side, titled: "Keys") }
        try show(main, titled: "Keys")
        if isNeeded { try show(side, titled: "Keys") }
    }
}
