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
            "keys": json(ReaderAction.definitions), "browse": json(BrowserAction.definitions),
            "selecting": json(SelectionAction.definitions), "highlight": json(ReaderAction.highlightDefinitions),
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
            try HelpView.define(BrowserAction.definitions, on: console)
        }
    }
}

extension Screen {
    func show(keys: [HelpView.Definition]) throws {
        try show(keys.map { " \($0.term.padded(to: 10), .bold) \($0.meaning)" }, titled: "Keys")
    }
}
