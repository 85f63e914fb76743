import Model
import ShelfApp
import Support
import Terminal

/// Runs one command line and prints its result or its failure.
struct Runner {
    enum Outcome {
        case done, failed, misused, cancelled
        /// Nobody is reading the output any more.
        case outputClosed

        var exitStatus: Int32 {
            switch self {
            case .done, .outputClosed: 0
            case .failed, .cancelled: 1
            case .misused: 2
            }
        }
    }

    private static let mostJSONHeld: Int = 32 << 20

    let context: Context
    var alwaysJSON: Bool = false

    func run(_ line: SplitLine, until cancellation: Cancellation) -> Outcome {
        let context = context(for: line)
        context.wantsJSON = alwaysJSON || line.has(.json)
        do {
            return try context.perform(until: cancellation) { try run(Arguments(line), context) }
        } catch is Descriptor.Closed {
            return .outputClosed
        } catch {
            return report(Failure(error), asJSON: context.wantsJSON)
        }
    }

    func report(_ failure: Failure, asJSON: Bool) -> Outcome {
        let console = context.console
        if !(asJSON && console.isOutputTerminal) { console.report(failure) }
        if asJSON { try? console.write(Array(failure.publicJSON.text.utf8) + [0x0A]) }
        return failure.kind == .usage ? .misused : failure.kind == .cancelled ? .cancelled : .failed
    }

    /// Runs the command within the operation that is running, and leaves its result to the caller.
    func reply(to arguments: Arguments) throws -> Reply {
        try explainingFailures(of: arguments) { try arguments.command.run(arguments, context) }
    }

    private func run(_ arguments: Arguments, _ context: Context) throws -> Outcome {
        context.operation.answer(password: arguments.value(.password))
        return try explainingFailures(of: arguments) {
            let reply = try arguments.command.run(arguments, context)
            // Work that was stopped part of the way still says how far it came.
            if !reply.isComplete { context.operation.cancellation.ignoreControlCSoFar() }
            try print(reply, asJSON: context.wantsJSON)
            return try reply.afterwards() && reply.isComplete ? .done : .failed
        }
    }

    private func explainingFailures<Result>(of arguments: Arguments, _ work: () throws -> Result) throws -> Result {
        do {
            return try work()
        } catch let misuse as Misuse {
            throw arguments.misuse(misuse.reason, misuse.remedy)
        } catch let failure as Failure where failure.action == Failure.unnamedAction {
            throw failure.during("run `\(arguments.command.name)`")
        }
    }

    private func print(_ reply: Reply, asJSON: Bool) throws {
        guard asJSON else {
            try reply.show(context.console)
            return try context.console.flush()
        }
        // Held back, so that a failure still leaves exactly one object. Only a huge one is printed as it comes.
        var held: [UInt8] = []
        var hasBegun = false
        defer { if hasBegun { try? context.console.write([0x0A]) } }
        try reply.writeJSON { part in
            held += part
            guard held.count >= Self.mostJSONHeld else { return }
            hasBegun = true
            try context.console.write(held)
            held.removeAll(keepingCapacity: true)
        }
        let advice: String? = try reply.advice()
        hasBegun = false
        try context.console.write(held + [0x0A])
        if let advice { context.console.notice(StyledText(advice)) }
    }

    /// One line of a shell may name another library.
    private func context(for line: SplitLine) -> Context {
        guard let other = line.value(of: .library).map({ LibraryFolder(Path($0)) }),
            other.path != context.session.folder.path
        else { return context }
        let guest = Context(folder: other, mode: context.mode, console: context.console)
        guest.ownsConsole = false
        return guest
    }
}
