import Support

/// A small picture made of coloured characters, which can stand beside text on any terminal.
package struct Thumbnail: Sendable {
    private static let timeLimit: Double = 10
    private static let largestOutput: Int = 1 << 20

    /// Characters and colours, and no other escape sequence.
    let rows: [[UInt8]]

    package var height: Int { rows.count }

    /// Nil without chafa, or if it cannot draw the file.
    package init?(of file: Path, within size: Console.Size, inColour: Bool) throws {
        guard let chafa = Environment.program(named: "chafa") else { return nil }
        let (reading, writing) = try Descriptor.pipe()
        let options: [String] =
            try Chafa.options(chafa, columns: size.columns, rows: size.rows, inColour: inColour) + [
                "--format=symbols", "--color-space=din99d",
            ]
        let process: ChildProcess = try ChildProcess(chafa, options + [file.absolute.text], descriptors: [1: writing])
        writing.close()
        let deadline: Deadline = Deadline(in: Self.timeLimit)
        var output: [UInt8] = []
        while true {
            try Cancellation.check()
            guard !deadline.hasPassed, output.count < Self.largestOutput else { return nil }
            guard reading.isReady(within: 0.02) else { continue }
            guard let bytes = try reading.read().nonEmpty else { break }
            output += bytes
        }
        guard try process.wait(atMost: 1) == .exited(0) else { return nil }
        let rows: [[UInt8]] = output.split(separator: UInt8(ascii: "\n")).map(Self.keepingColours)
        self.rows = Array(rows.filter { !$0.isEmpty }.prefix(size.rows))
    }

    /// chafa also hides and shows the cursor, and some versions move it.
    private static func keepingColours(_ line: ArraySlice<UInt8>) -> [UInt8] {
        var kept: [UInt8] = []
        var hasCharacter: Bool = false
        var rest: ArraySlice<UInt8> = line
        while let byte = rest.popFirst() {
            guard byte == 0x1B else {
                if byte >= 0x20 { kept.append(byte) }
                hasCharacter = hasCharacter || byte >= 0x20
                continue
            }
            guard rest.popFirst() == UInt8(ascii: "[") else { continue }
            let parameters: ArraySlice<UInt8> = rest.prefix { $0 < 0x40 }
            rest = rest.dropFirst(parameters.count)
            if rest.popFirst() == UInt8(ascii: "m") { kept += Array("\u{1B}[".utf8) + parameters + "m".utf8 }
        }
        return hasCharacter ? kept : []
    }
}
