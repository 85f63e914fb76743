import Model
import Support

/// Reads many books on every core. Results come in any order, on the calling thread.
///
/// What is wrong with one file goes to `each`. Ctrl-C, and a library that cannot be loaded, are thrown.
package final class DocumentPool {
    package struct Job: Sendable {
        package let source: DocumentSource
        package let pages: [ClosedRange<Int>]

        package init(source: DocumentSource, pages: [ClosedRange<Int>]) {
            self.source = source
            self.pages = pages
        }
    }

    private let workers: [WorkerProcess]

    /// - Parameter timeLimit: Seconds that one page, or one file's facts, may take.
    package init(
        executable: Path = Environment.ownExecutable, timeLimit: Double = 20, workerCount: Int = Environment.coreCount
    ) {
        workers = (0..<max(1, workerCount)).map { _ in WorkerProcess(executable: executable, timeLimit: timeLimit) }
    }

    /// The process ids of the workers that have been started.
    package var workerIDs: [Int32] { workers.compactMap(\.id) }

    package func examine(_ paths: [Path], each: (Path, Result<DocumentFacts, Failure>) throws -> Void) throws {
        var waiting = paths[...]
        try run(
            next: { _ in waiting.popFirst().map { ($0, Request(source: DocumentSource($0), question: .facts)) } },
            each: each)
    }

    /// `each` gets a job's position with each of its pages. After a job's first failure, it gets nothing more of it.
    package func extract(_ jobs: [Job], each: (Int, Result<Page, Failure>) throws -> Void) throws {
        var schedule = PageSchedule(jobs.map(\.pages), workerCount: workers.count)
        var failed: Set<Int> = []
        try run(
            next: { lastJob in
                schedule.take(after: lastJob).map { job, pages in
                    (job, Request(source: jobs[job].source, question: .pages(pages)))
                }
            },
            each: { (job: Int, result: Result<Page, Failure>) in
                if failed.contains(job) { return }
                if case .failure = result {
                    failed.insert(job)
                    schedule.drop(job)
                }
                try each(job, result)
            })
    }

    /// - Parameter next: Work for an idle worker, given the subject that it had last.
    private func run<Subject, Value: WorkerReply>(
        next: (Subject?) -> (Subject, Request)?, each: (Subject, Result<Value, Failure>) throws -> Void
    ) throws {
        defer { for worker in workers where worker.isBusy { worker.stop() } }
        var subjects = [Subject?](repeating: nil, count: workers.count)
        var arrived: [(subject: Subject, result: Result<Value, Failure>)] = []
        repeat {
            // Workers get their next request first, so that they work while `each` does.
            for (position, worker) in workers.enumerated() where !worker.isBusy {
                guard let (subject, request) = next(subjects[position]) else { break }
                subjects[position] = subject
                try worker.ask(request)
            }
            for (subject, result) in arrived { try each(subject, result) }
            arrived = []
            guard workers.contains(where: \.isBusy) else { return }
            let answers: [(worker: Int, result: Result<Value, Failure>)] = try WorkerProcess.collect(from: workers)
            for (position, result) in answers {
                guard let subject = subjects[position] else { continue }
                arrived.append((subject, result))
                guard case .failure(let failure) = result else { continue }
                if failure.kind == .program { throw failure }
                // A failure is told at once, so that no more work on its subject is handed out.
                for (subject, result) in arrived { try each(subject, result) }
                arrived = []
            }
        } while true
    }
}
