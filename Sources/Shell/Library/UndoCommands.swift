import LibraryStore
import Model
import Support
import Terminal

extension Command {
    static let undo: Command = Command(
        name: "undo", group: .library, summary: "Take back the last change.",
        details: "It reaches the last \(Library.undoDepth) changes, from this run or earlier ones.", flags: [list],
        examples: ["undo", "undo --list"],
        json: #"{"undone":"remove …"}; with --list, {"steps":[{"description","time","undone"}…]}"#
    ) { arguments, context in
        if arguments.has(list) { return steps(try context.library.steps()) }
        guard let step = try context.library.undo() else {
            throw Failure(
                .notFound, "undo", because: "there is no change to take back",
                remedy: "`undo --list` shows the changes.")
        }
        return Reply(["undone": JSON(step.description)], saying: "Undone: \(step.description)")
    }

    static let redo: Command = Command(
        name: "redo", group: .library, summary: "Make again the change that was undone.", examples: ["redo"],
        json: #"{"redone":"remove …"}"#
    ) { _, context in
        guard let step = try context.library.redo() else {
            throw Failure(
                .notFound, "redo", because: "nothing has been undone since the last change",
                remedy: "`undo --list` shows the changes.")
        }
        return Reply(["redone": JSON(step.description)], saying: "Redone: \(step.description)")
    }

    private static let list: Flag = Flag("--list", "Show the changes, newest first, and take none back.")

    private static func steps(_ steps: [UndoStep]) -> Reply {
        let json: [JSON] = steps.map {
            ["description": JSON($0.description), "time": JSON($0.time.iso8601), "undone": JSON($0.isUndone)]
        }
        return Reply(["steps": .array(json)]) { console in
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
