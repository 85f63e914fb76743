import Glibc
import Support

/// The lines typed in earlier shells. Each is appended as it is entered, so a crash or a second shell loses none.
package final class History {
    private static let keptLines: Int = 2000

    private let file: Path
    private var last: String?

    package init(file: Path) {
        self.file = file
        let bytes = (try? file.read(limit: .list)) ?? []
        let lines = bytes.split(separator: UInt8(ascii: "\n"))
        let kept = lines.suffix(Self.keptLines)
        if lines.count > 2 * Self.keptLines {
            try? file.writeAtomically(kept.flatMap { $0 + [UInt8(ascii: "\n")] }, permissions: 0o600)
        }
        for line in kept { remember(String(losslessBytes: Array(line))) }
    }

    /// - Parameter isSecret: The arrow keys bring it back in this shell, but it is not written down.
    package func add(_ line: String, isSecret: Bool) {
        guard line != last else { return }
        remember(line)
        guard !isSecret else { return }
        // History is a convenience: a library that cannot be written to must not stop the shell.
        try? Descriptor(file, flags: O_WRONLY | O_CREAT | O_APPEND, permissions: 0o600).write(
            (line + "\n").losslessBytes)
    }

    private func remember(_ line: String) {
        LineEditor.addToHistory(line)
        last = line
    }
}
