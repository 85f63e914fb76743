import Documents
import Glibc
import Support
import TestSupport
import Testing

@Suite struct WorkerTests {
    /// Returns once the signal has taken effect, without reaping the worker.
    private func signal(_ worker: Int32?, with signal: Int32) throws {
        let id = try #require(worker)
        var information = siginfo_t()
        #expect(kill(id, signal) == 0)
        waitid(P_PID, id_t(id), &information, WEXITED | WSTOPPED | WNOWAIT)
    }

    @Test func aWorkerThatDiedWhileIdleIsReplacedUnnoticed() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(2))
        _ = try bench.reader.pageCount(of: source)
        try signal(bench.reader.workerID, with: SIGKILL)
        #expect(try bench.reader.page(2, of: source).text.plain == "Leaf 2")
    }

    @Test func aWorkerThatHangsCostsOneAnswer() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(2))
        let reader = DocumentReader(executable: Project.executable, timeLimit: 5)
        _ = try reader.pageCount(of: source)
        try signal(reader.workerID, with: SIGSTOP)
        let hang = try failure { try reader.page(1, of: source) }
        #expect(hang.kind == .damaged && hang.reason.contains("hung") && hang.action == "read \(source.path)")
        #expect(try reader.page(2, of: source).text.plain == "Leaf 2")
    }

    @Test func aWorkerEndsWithItsReader() throws {
        let bench = try Bench()
        var reader: DocumentReader? = DocumentReader(executable: Project.executable)
        _ = try reader?.pageCount(of: bench.write(numberedPages(1)))
        let id = try #require(reader?.workerID)
        reader = nil
        #expect(kill(id, 0) == -1)
    }

    @Test func examiningReportsEveryFileOnceGoodOrBad() throws {
        let bench = try Bench()
        let paths = try (1...5).map { try bench.write(numberedPages($0), as: "\($0).pdf").path }
        var outcomes: [String] = []
        try DocumentPool(executable: Project.executable, workerCount: 3)
            .examine([bench.scratch.write("0.pdf", "text")] + paths) { path, result in
                outcomes.append("\(path.stem):\((try? result.get().pageCount) ?? 0)")
            }
        #expect(outcomes.sorted() == (0...5).map { "\($0):\($0)" })
    }

    @Test(arguments: [1, 3])
    func extractingGivesExactlyThePagesAskedFor(workerCount: Int) throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(150))
        let wanted: [[ClosedRange<Int>]] = [[1...150], [], [3...4, 9...9, 100...140]]
        var found: [[Int]] = [[], [], []]
        try DocumentPool(executable: Project.executable, workerCount: workerCount)
            .extract(wanted.map { DocumentPool.Job(source: source, pages: $0) }) { job, result in
                let page = try result.get()
                #expect(page.text.plain == "Leaf \(page.number)")
                found[job].append(page.number)
            }
        #expect(found.map { $0.sorted() } == wanted.map { Array($0.joined()) })
    }

    @Test(arguments: [(SIGKILL, "crashed"), (SIGSTOP, "hung")])
    func aLostWorkerCostsOnePageAndTheOthersGoOn(signal number: Int32, reason: String) throws {
        let bench = try Bench()
        var slow = TestPDF.Page("Slow")
        slow.drawing = String(repeating: "q Q ", count: 2000)
        let long = try bench.write(TestPDF(layout: Array(repeating: slow, count: 200)), as: "long.pdf")
        let jobs = [
            DocumentPool.Job(source: long, pages: [1...200]),
            DocumentPool.Job(source: try bench.write(numberedPages(9)), pages: [1...9]),
        ]
        let pool = DocumentPool(executable: Project.executable, timeLimit: 5, workerCount: 1)
        var pages = [0, 0]
        var failures: [(job: Int, failure: Failure)] = []
        try pool.extract(jobs) { job, result in
            switch result {
            case .success: pages[job] += 1
            case .failure(let loss): failures.append((job, loss.failure))
            }
            // A worker that is killed between two requests is replaced unnoticed, so go on until one is missed.
            if job == 0, failures.isEmpty, let worker = pool.workerIDs.first { kill(worker, number) }
        }
        #expect(failures.map(\.job) == [0] && failures.allSatisfy { $0.failure.reason.contains(reason) })
        #expect(pages[0] == 199 && pages[1] == 9)
    }

    @Test func theJobThatEndsLastGivesItsNavigationToo() throws {
        let bench = try Bench()
        var slow = TestPDF.Page("Slow")
        slow.drawing = String(repeating: "q Q ", count: 100_000)
        let sources = [try bench.write(numberedPages(1)), try bench.write(TestPDF(layout: [slow]), as: "slow.pdf")]
        var found: [Int] = []
        try DocumentPool(executable: Project.executable, workerCount: 2).extract(
            sources.map { DocumentPool.Job(source: $0, pages: [1...1]) }, each: { _, result in _ = try result.get() },
            navigation: { job, _ in found.append(job) })
        #expect(found.sorted() == [0, 1])
    }

    @Test func aRangePastTheEndFailsItsJobOnce() throws {
        let bench = try Bench()
        var failures = 0
        try DocumentPool(executable: Project.executable, workerCount: 2)
            .extract([DocumentPool.Job(source: bench.write(numberedPages(3)), pages: [1...Int.max])]) { _, result in
                if case .failure = result { failures += 1 }
            }
        #expect(failures == 1)
    }

    @Test func aPoolCanBeUsedAgainAfterItsCallerThrew() throws {
        let bench = try Bench()
        let source = try bench.write(numberedPages(99))
        let pool = DocumentPool(executable: Project.executable, workerCount: 2)
        #expect(throws: Failure.self) {
            try pool.extract([DocumentPool.Job(source: source, pages: [1...99])]) { _, _ in throw Failure.cancelled }
        }
        var numbers: [Int] = []
        try pool.extract([DocumentPool.Job(source: source, pages: [7...7])]) { numbers.append(try $1.get().number) }
        #expect(numbers == [7])
    }
}
