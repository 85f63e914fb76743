import Support
import TextTools

/// Runs standard input a line at a time, when it is not a terminal.
struct Script {
    let runner: Runner

    /// Nil for a blank line or a comment.
    static func command(in line: String) -> String? {
        let command = line.drop { $0 == "\u{FEFF}" }.trimmed
        return command.isEmpty || command.utf8.first == UInt8(ascii: "#") ? nil : command
    }

    /// Its lines share a token, so that no Ctrl-C is lost between two of them.
    func run() -> Runner.Outcome {
        let cancellation = Cancellation(byControlC: true)
        return cancellation.govern { run(until: cancellation) }
    }

    private func run(until cancellation: Cancellation) -> Runner.Outcome {
        var input = LineBuffer()
        var outcome = Runner.Outcome.done
        do throws(Failure) {
            while !runner.context.wantsToQuit, let line = try nextLine(from: &input) {
                guard let command = Self.command(in: line) else { continue }
                switch runner.run(SplitLine(ShellWords.split(command)), until: cancellation) {
                case .done: break
                case .failed, .misused: outcome = .failed
                case .cancelled: return .failed
                case .outputClosed: return outcome
                }
            }
        } catch {
            return runner.report(error, asJSON: runner.alwaysJSON)
        }
        return outcome
    }

    private func nextLine(from input: inout LineBuffer) throws(Failure) -> String? {
        while true {
            try Cancellation.check()
            runner.context.console.showNews()
            if let line = input.takeLine() { return String(losslessBytes: line) }
            try SizeLimit.line.check(input.pendingCount, reading: "a command from standard input")
            guard runner.context.console.waitForInput(within: 1) else { continue }
            let chunk = try Descriptor.standardInput.read()
            guard !chunk.isEmpty else { return input.takeRest().nonEmpty.map { String(losslessBytes: $0) } }
            input.add(chunk)
        }
    }
}
