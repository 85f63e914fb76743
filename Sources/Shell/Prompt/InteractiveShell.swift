import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The interactive loop. Nothing but `quit` and Ctrl-D ends it.
struct InteractiveShell {
    let runner: Runner

    private var context: Context { runner.context }

    func run() -> Runner.Outcome {
        do { try LineEditor.requireLibrary() } catch { return runner.report(error, asJSON: runner.alwaysJSON) }
        ICULibrary.loadNow()
        context.perform(until: Cancellation(byControlC: true), greet)
        while !context.wantsToQuit {
            switch readLine() {
            case .cancelled: continue
            case .ended: context.wantsToQuit = true
            case .line(let text): run(text)
            }
        }
        return .done
    }

    /// Returns whether the user gave a command.
    func runOneLine() -> Bool {
        guard case .line(let text) = readLine(), !text.trimmed.isEmpty else { return false }
        run(text)
        return true
    }

    private func readLine() -> LineEditor.Input {
        _ = context.history
        let completer = Completer(catalogue: context.session.catalogue)
        return context.perform(until: Cancellation(byControlC: true)) {
            context.session.watching.keepUp()
            return LineEditor.read(prompt: "\("shelf>", .heading) ", on: context.console, completer: completer.complete)
        }
    }

    private func run(_ text: String) {
        for line in Self.commandLines(in: text) where !context.wantsToQuit {
            let split = SplitLine(ShellWords.split(line))
            context.history.add(line.lines.joined(separator: " "), isSecret: split.holdsSecret)
            if runner.run(split, until: Cancellation(byControlC: true)) == .cancelled { return }
        }
    }

    /// A paste may hold several commands. A line break inside double quotes is part of its command.
    private static func commandLines(in text: String) -> [String] {
        var commands: [String] = []
        var open: [Substring] = []
        var quoteCount = 0
        for line in text.lines {
            open.append(line)
            quoteCount += line.count { $0 == "\"" }
            guard quoteCount.isMultiple(of: 2) else { continue }
            commands.append(open.joined(separator: "\n"))
            open = []
        }
        return (commands + open.map(String.init)).compactMap(Script.command(in:))
    }

    private func greet() {
        do {
            let counts = try context.session.catalogue.holdings()
            guard !runner.alwaysJSON else { return }
            let holdings = counts.map { $0.count.counted($0.kind.rawValue) }.joined(separator: ", ")
            context.console.notice("\("Shelf", .bold)  \(holdings.nonEmpty ?? "Your library is empty.")")
            if counts.isEmpty { context.console.notice(EmptyHints.filling(Kind.allCases), hanging: 4) }
            context.console.hint("`help` lists the commands, Tab completes, Ctrl-D leaves.")
        } catch {
            context.console.report(Failure(error))
        }
    }
}
