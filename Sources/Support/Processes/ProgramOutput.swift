import Glibc

/// Keeps the little that a helper program prints, to show when it fails. What does not fit is lost, so that the
/// program never waits for a reader.
package struct ProgramOutput {
    /// For the program to write to.
    package let input: Descriptor
    private let reading: Descriptor

    package init() throws(Failure) {
        (reading, input) = try Descriptor.pipe()
        _ = fcntl(input.number, F_SETFL, O_NONBLOCK)
    }

    /// Runs a program that ends by itself. Its ending is nil if it had to be stopped.
    package static func of(_ program: Path, _ arguments: [String], within seconds: Double = 10) throws(Failure)
        -> (ending: ChildProcess.Ending?, lines: [String])
    {
        let output = try ProgramOutput()
        let process = try ChildProcess(program, arguments, descriptors: [1: output.input, 2: output.input])
        return (try process.wait(atMost: seconds), output.takeLines())
    }

    /// What has been printed since the last call.
    package func takeLines() -> [String] {
        guard reading.isReady(within: 0), let bytes = try? reading.read() else { return [] }
        return bytes.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
    }
}
