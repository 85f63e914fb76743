import Support
import TextTools

/// The user's pager, reading from a pipe.
final class Pager {
    let input: Descriptor
    private let process: ChildProcess

    /// Nil if there is no pager to run.
    init?() throws {
        let candidates: [String] = [Environment["PAGER"], "less", "more"].compactMap { $0 }
        guard let command = candidates.first(where: UserProgram.isInstalled) else { return nil }
        let (reading, writing) = try Descriptor.pipe()
        // Colours pass, and what was on the screen stays there, ids and all.
        let settings: [String: String] = [
            "LESS": Environment["LESS"].map { "-R " + $0 } ?? "-FRXK -Ps Space for more, / to find, q to leave ",
            "LESSCHARSET": Environment["LESSCHARSET"] ?? "utf-8",
        ]
        process = try UserProgram.start(command, [], input: reading, environment: settings)
        input = writing
    }

    func finish() {
        input.close()
        process.waitForUser()
        // Ctrl-C inside the pager was meant for the pager.
        Cancellation.current?.ignoreControlCSoFar()
    }
}

/// The user's text editor.
package enum TextEditor {
    package static var isChosen: Bool { chosen != nil }

    private static var chosen: String? { Environment["VISUAL"] ?? Environment["EDITOR"] }

    /// Returns when the user has left the editor.
    package static func edit(_ file: Path) throws(Failure) {
        guard let command = chosen ?? ["editor", "nano", "vi"].first(where: UserProgram.isInstalled) else {
            throw Failure(
                .program, "open an editor", because: "none is installed",
                remedy: "Set EDITOR, or give the changes as flags such as --title.")
        }
        let input: Descriptor? = Descriptor.standardInput.isTerminal ? .standardInput : nil
        let ending = try UserProgram.start(command + " \"$1\"", [file.text], input: input).waitForUser()
        Cancellation.current?.ignoreControlCSoFar()
        guard ending == .exited(0) else {
            throw Failure(
                .program, "edit", because: "the editor \(command.quoted) ended with an error",
                remedy: "Nothing was changed. Check VISUAL and EDITOR.")
        }
    }
}

/// `PAGER` and `EDITOR` are shell commands by custom. Only the user's own setting is ever given to `sh` as code.
private enum UserProgram {
    static func isInstalled(_ command: String) -> Bool {
        guard let name = command.split(separator: " ").first.map(String.init) else { return false }
        return name.contains { "/=\"'$".contains($0) } || Environment.program(named: name) != nil
    }

    static func start(_ command: String, _ arguments: [String], input: Descriptor?, environment: [String: String] = [:])
        throws(Failure) -> ChildProcess
    {
        var descriptors: [Int32: Descriptor] = [1: .standardOutput, 2: .standardError]
        descriptors[0] = input
        // The program may be killed before it has put the terminal back.
        TerminalModes.guardAgainstSignals()
        // The trap keeps `sh` waiting for the program when Ctrl-C reaches both.
        return try ChildProcess(
            Path("/bin/sh"), ["-c", "trap : INT; " + command, "sh"] + arguments, descriptors: descriptors,
            environment: environment, inForeground: true)
    }
}

/// The desktop's own program for a file or an address.
package enum Desktop {
    /// - Parameter target: An absolute path or an address, neither of which can be taken for a flag.
    package static func open(_ target: String) throws(Failure) {
        guard let opener = Environment.program(named: "xdg-open") else {
            throw Failure(
                .program, "open \(target)", because: "xdg-open is not installed",
                remedy: "Install it with `sudo apt install xdg-utils`.")
        }
        let process = try ChildProcess(opener, [target])
        defer { process.detach() }
        // Some openers return at once and some stay, so only a quick failure can be noticed.
        if let ending = try process.wait(atMost: 1), ending != .exited(0) {
            throw Failure(
                .program, "open \(target)", because: "the desktop has no program for it",
                remedy: "Check that a desktop is running and has one.")
        }
    }
}
