import Model
import ShelfApp
import Support
import Terminal

extension Command {
    static let undo: Command = Command(
        name: "undo", summary: "Take back the last change.",
        details:
            "It reaches the last \(Limits.undoDepth) changes, from this run or earlier ones. The shell asks before it takes back what another Shelf has just done.",
        flags: [list],
        examples: ["undo", "undo --list"],
        json: #"{"undone":"remove …"}; with --list, {"steps":[{"description","time","undone"}…]}"#
    ) { arguments, context in
        if arguments.has(list) { return steps(try context.session.editing.steps()) }
        let step = try context.answering { try $0.editing.undo() }
        return Reply(step.undoneJSON, saying: "Undone: \(step.description)")
    }

    static let redo: Command = Command(
        name: "redo", summary: "Make again the change that was undone.", examples: ["redo"],
        json: #"{"redone":"remove …"}"#
    ) { _, context in
        let step = try context.session.editing.redo()
        return Reply(step.redoneJSON, saying: "Redone: \(step.description)")
    }

    private static let list: Flag = Flag("--list", "Show the changes, newest first, and take none back.")

    private static func steps(_ steps: [UndoStep]) -> Reply {
        Reply(steps.json) { console in
            if steps.isEmpty { return console.notice("No changes yet.") }
            try Table.print([.fixed.optional, .text(atLeast: 24), .fixed], on: console) { table in
                for step in steps {
                    try table.row([
                        StyledText(step.time.dayAndMinute, .dim),
                        StyledText(step.description, step.isUndone ? .dim : []),
                        StyledText(step.isUndone ? "undone" : "", .dim),
                    ])
                }
            }
        }
    }
}
