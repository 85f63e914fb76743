import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Running commands from `browse`, so that a key does and says just what its command does.
extension Browser {
    /// The item under the cursor.
    func current() throws -> Item {
        guard let item = try currentItem else {
            throw Failure(.notFound, "do that", because: "the item has just been removed", remedy: "")
        }
        return item
    }

    /// What the command prints becomes the message.
    /// - Parameter ids: Stand for its ITEMS, after `words`.
    func run(_ command: String, _ words: [String] = [], on ids: [Int]? = nil) throws {
        let arguments: Arguments = try arguments(command, words, ids)
        message = try capture { try reply(to: arguments).show(context.console) }
    }

    /// For a command that needs the terminal. Its result is still shown as the message.
    func runAside(_ command: String, on ids: [Int]) throws {
        let arguments: Arguments = try arguments(command, [], ids)
        let reply: Reply = try screen.stepAside { try self.reply(to: arguments) }
        message = try capture { try reply.show(context.console) }
    }

    func enter() throws {
        if part == .queue { return try jumpInQueue() }
        let item: Item = try current()
        switch item.kind {
        case .station: try tuneIn(to: item.id)
        case .video: try run("open", on: [item.id])
        case .song: if item.song?.audio == nil { focus = .details } else { try playFromCursor() }
        case .book:
            let request: PageRequest = PageRequest(Selection(ids: [item.id], to: "read"))
            try screen.stepAside {
                try context.perform(until: Cancellation(byControlC: true)) {
                    let readable: Readable = try context.answering { try $0.reading.open(request) }
                    guard case .pages(let passage) = readable else { return }
                    _ = try Reader.read(
                        passage, settings: ReaderSettings(of: session), session: session, on: context.console)
                }
            }
            Cancellation.current?.ignoreControlCSoFar()
        }
    }

    func showCover() throws {
        let item: Item = try current()
        message = ["It has no cover."]
        try session.reading.withCover(of: item, width: 1000) {
            message = []
            _ = try screen.show(picture: $0, left: item.title, right: "any key goes back")
        }
    }

    /// At the shell's own prompt, until the user gives an empty line.
    func runTypedCommands() {
        let shell: InteractiveShell = InteractiveShell(runner: Runner(context: context))
        let chosen: [Int] = markedIDs.nonEmpty ?? currentID.map { [$0] } ?? []
        screen.stepAside {
            if !chosen.isEmpty && chosen.count <= 100 {
                let subject: String = marks.isEmpty ? "Under the cursor" : "Marked"
                context.console.hint("\(subject): \(chosen.map { String($0) }.joined(separator: " "))")
            }
            repeat {
                context.console.hint("Enter alone goes back to browsing.")
            } while shell.runOneLine() && !context.wantsToQuit
        }
        Cancellation.current?.ignoreControlCSoFar()
    }

    private func arguments(_ command: String, _ words: [String], _ ids: [Int]?) throws -> Arguments {
        let name: [String] = command.split(separator: " ").map { String($0) }
        var arguments: Arguments = try Arguments(SplitLine(name + words + (ids?.prefix(1).map { String($0) } ?? [])))
        arguments.chosenIDs = ids
        return arguments
    }

    private func reply(to arguments: Arguments) throws -> Reply {
        queue.wasChangedLast = false
        return try Runner(context: context).reply(to: arguments)
    }

    private func capture(_ work: () throws -> Void) throws -> [StyledText] {
        let lines: [StyledText] = try context.console.capturing(width: layout.messageWidth, work)
        // A single value beside its name reads better on the line of the item.
        guard lines.count == 2, lines[0].width + lines[1].width <= layout.messageWidth, lines[1].plain.first == " "
        else { return lines }
        return ["\(lines[0])\(lines[1])"]
    }
}
