import CReadline
import Glibc
import Support

/// GNU readline's functions and variables, loaded when a line is first asked for.
enum Readline {
    /// They may be used only if there is no `failure`.
    static var symbols: ReadlineSymbols { loaded.symbols }
    static var failure: Failure? { loaded.failure }

    /// After what readline has written so far, and all of it at once.
    static func write(_ text: String) {
        guard let stream = symbols.rl_outstream.pointee else { return }
        fputs(text, stream)
        fflush(stream)
    }

    static func flush() { write("") }

    nonisolated(unsafe) private static let loaded: (symbols: ReadlineSymbols, failure: Failure?) = {
        var symbols: ReadlineSymbols = ReadlineSymbols()
        let failure: Failure? = shelf_load_readline(&symbols).map {
            Failure("read from the terminal", lacking: "readline", String(cString: $0), package: "libreadline8")
        }
        return (symbols, failure)
    }()
}
