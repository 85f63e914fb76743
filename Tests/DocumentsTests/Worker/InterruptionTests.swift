import Glibc
import Model
import Support
import TestSupport
import Testing

/// Signals reach a whole process, so these run the real program, on a page that poppler never finishes.
@Suite struct InterruptionTests {
    private let shelf: ShelfProgram

    init() throws { shelf = try ShelfProgram() }

    @Test func controlCCancelsARequestAndEndsItsWorker() throws {
        let (terminal, worker) = try startEndlessRead()
        try terminal.type("\u{03}")
        try terminal.expect("Cancelled.")
        #expect(terminal.finish() == .exited(1))
        #expect(!isRunning(worker))
    }

    @Test func aBusyWorkerEndsWhenItsParentIsKilled() throws {
        let (terminal, worker) = try startEndlessRead()
        terminal.process.stop()
        let hasEnded = waitUntil { !isRunning(worker) }
        if !hasEnded { kill(worker, SIGKILL) }
        #expect(hasEnded)
    }

    private func startEndlessRead() throws -> (terminal: PseudoTerminal, worker: Int32) {
        try shelf.json("import", shelf.scratch.write("endless.pdf", Self.endlessPDF).text, "--no-index")
        let terminal = try PseudoTerminal(shelf, ["read", "endless", "2"])
        let parent = terminal.process.id
        var worker: Int32?
        // Half a second of work is far more than opening the file takes, so it is then inside the page.
        let isBusy = waitUntil {
            worker = fields(of: "/proc/\(parent)/task/\(parent)/children").first.flatMap { Int32($0) }
            let ticks = worker.flatMap { fields(of: "/proc/\($0)/stat")[safe: 13] }.flatMap { Int($0) }
            return ticks ?? 0 > sysconf(Int32(_SC_CLK_TCK)) / 2
        }
        try #require(isBusy)
        return (terminal, try #require(worker))
    }

    private func fields(of file: String) -> [Substring] {
        String(decoding: (try? Path(file).readStart(count: 4096)) ?? [], as: UTF8.self).split(separator: " ")
    }

    private func isRunning(_ process: Int32) -> Bool {
        fields(of: "/proc/\(process)/stat")[safe: 2].map { $0 != "Z" && $0 != "X" } ?? false
    }

    private func waitUntil(_ condition: () -> Bool) -> Bool {
        let deadline = Deadline(in: 60)
        while !deadline.hasPassed {
            if condition() { return true }
            usleep(5000)
        }
        return false
    }

    /// Page 2 draws a form that draws the next one ten times, twenty deep. Poppler works out the missing table.
    private static var endlessPDF: String {
        let drawing = String(repeating: "/X Do ", count: 10)
        let stream = "/Length \(drawing.utf8.count)>>\nstream\n\(drawing)\nendstream"
        func resources(_ form: Int) -> String { "/Resources<</XObject<</X \(form) 0 R>>>>" }
        let objects =
            [
                "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count 2/Kids[3 0 R 4 0 R]/MediaBox[0 0 612 792]>>",
                "<</Type/Page/Parent 2 0 R>>", "<</Type/Page/Parent 2 0 R/Contents 5 0 R\(resources(6))>>",
                "<<\(stream)",
            ] + (7...26).map { "<</Subtype/Form/BBox[0 0 9 9]\(resources($0))\(stream)" }
            + ["<</Subtype/Form/BBox[0 0 9 9]/Length 0>>\nstream\n\nendstream"]
        let body = objects.enumerated().map { "\($0 + 1) 0 obj\n\($1)\nendobj\n" }.joined()
        return "%PDF-1.4\n\(body)trailer\n<</Root 1 0 R>>\n%%EOF\n"
    }
}
