import Support
import Synchronization
import TextTools

/// Pictures in the terminal, drawn by `chafa`.
extension Console {
    private static let drawingTimeLimit: Double = 20

    package func requirePictures() throws(Failure) -> Path {
        guard let chafa = Environment.program(named: "chafa") else {
            throw Failure(
                .program, "show a picture", because: "chafa is not installed",
                remedy: "Install it with `sudo apt install chafa`. `render` writes pages as PNG files without it.")
        }
        guard isOutputTerminal, canDraw else {
            throw Failure(
                .invalid, "show a picture", because: "the output is not a terminal",
                remedy: "Run it on a terminal. Where pages are fixed, `render` writes them as PNG files.")
        }
        return chafa
    }

    package func draw(picture file: Path, rows: Int) throws {
        let chafa = try requirePictures()
        try flush()
        clearStatus()
        let complaints = try ProgramOutput()
        let options: [String] = try Chafa.options(chafa, columns: size.columns, rows: rows, inColour: usesColour)
        var descriptors: [Int32: Descriptor] = [1: .standardOutput, 2: complaints.input]
        if isInputTerminal { descriptors[0] = .standardInput }
        let process = try ChildProcess(
            chafa, options + [file.absolute.text], descriptors: descriptors, inForeground: true)
        guard try process.wait(atMost: Self.drawingTimeLimit) == .exited(0) else {
            let detail: String = complaints.takeLines().first.map { " (\($0.singleLine))" } ?? ""
            throw Failure(
                .invalid, "show \(file)", because: "chafa could not draw it\(detail)",
                remedy: "Check that it is a picture.")
        }
    }
}

enum Chafa {
    private static let knowsAnimate: Mutex<Bool?> = Mutex(nil)

    /// For one still picture of at most that size.
    static func options(_ program: Path, columns: Int, rows: Int, inColour: Bool) throws -> [String] {
        // Before 1.10 there is no --animate, and the nearest thing is to play an animation once.
        let knows: Bool =
            try knowsAnimate.withLock { $0 }
            ?? ProgramOutput.of(program, ["--help"]).lines.contains { $0.contains("--animate") }
        knowsAnimate.withLock { $0 = knows }
        return [knows ? "--animate=off" : "--duration=0", "--size=\(columns)x\(max(1, rows))"]
            + (inColour ? [] : ["--colors=none"])
    }
}
