import Support
import TextTools

/// The clipboard of the machine that the user sits at, which the terminal reaches also over ssh.
extension Screen {
    /// In bytes. Terminals drop a much longer sequence without a word, and this much fits in a pipe.
    private static let clipboardLimit: Int = 64_000
    private static let tmuxTimeLimit: Double = 2

    /// By OSC 52. A terminal does not say whether it has obeyed.
    package func copy(_ text: String) throws {
        let bytes: [UInt8] = Array(text.sanitized.utf8)
        guard bytes.count <= Self.clipboardLimit else {
            throw Failure(
                .limit, "copy that",
                because: "it has \(bytes.count.grouped) bytes, and the limit is \(Self.clipboardLimit.grouped)",
                remedy: "Copy it in parts.")
        }
        let sequence: String = "\u{1B}]52;c;\(Base64.encode(bytes))\u{07}"
        try console.write(Array(sequence.utf8))
        guard Environment["TMUX"] != nil, (try? Self.handToTmux(bytes)) != true else { return }
        try console.write(Array("\u{1B}Ptmux;\u{1B}\(sequence)\u{1B}\\".utf8))
    }

    /// As it comes, tmux passes on no program's OSC 52, but sends its own for what it is given this way.
    private static func handToTmux(_ bytes: [UInt8]) throws -> Bool {
        guard let tmux = Environment.program(named: "tmux") else { return false }
        let (reading, writing) = try Descriptor.pipe()
        let process = try ChildProcess(tmux, ["load-buffer", "-w", "-"], descriptors: [0: reading])
        reading.close()
        try writing.write(bytes)
        writing.close()
        return try process.wait(atMost: tmuxTimeLimit) == .exited(0)
    }
}
