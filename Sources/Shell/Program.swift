import Model
import ShelfApp
import Support
import Terminal

/// The `shelf` program: one command, a script of them, or the shell.
package enum Program {
    /// Returns the exit status.
    package static func run(arguments: [String], startServer: @escaping (ServingPlan) throws -> any RunningServer)
        -> Int32
    {
        Heap.prepare()
        ControlC.install()
        Termination.install()
        let status = runToEnd(arguments: arguments, startServer: startServer)
        Termination.finish()
        return status
    }

    private static func runToEnd(arguments: [String], startServer: @escaping (ServingPlan) throws -> any RunningServer)
        -> Int32
    {
        let line = SplitLine(arguments)
        let folder = line.value(of: .library).map { LibraryFolder(Path($0)) } ?? .standard
        let console = Console()
        let mode: Context.Mode = !line.namesNoCommand ? .single : console.isInputTerminal ? .shell : .script
        let context = Context(folder: folder, mode: mode, console: console)
        context.startServer = startServer
        defer {
            context.serving = nil
            context.session.close()
            console.showNews()
        }
        let runner = Runner(context: context, alwaysJSON: line.has(.json))
        switch mode {
        case .single: return runner.run(line, until: Cancellation(byControlC: true)).exitStatus
        case .shell: return InteractiveShell(runner: runner).run().exitStatus
        case .script: return Script(runner: runner).run().exitStatus
        }
    }
}
