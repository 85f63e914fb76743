import LibraryCore
import Support
import Terminal

/// The `shelf` program: one command, a script of them, or the shell.
package enum Program {
    /// Returns the exit status.
    package static func run(arguments: [String]) -> Int32 {
        Interruption.install()
        let line = SplitLine(arguments)
        let folder = line.value(of: .library).map { LibraryFolder(Path($0)) } ?? .standard
        let console = Console()
        guard line.namesNoCommand else {
            return Runner(context: Context(folder: folder, mode: .single, console: console)).run(line).exitStatus
        }
        let context = Context(folder: folder, mode: console.isInputTerminal ? .shell : .script, console: console)
        let runner = Runner(context: context, alwaysJSON: line.has(.json))
        return (context.mode == .shell ? Shell(runner: runner).run() : Script(runner: runner).run()).exitStatus
    }
}
