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

    package struct RecognitionJob: Sendable {
        package let source: DocumentSource
        package let pages: [Int]
        package let recognition: Recognition

        package init(source: DocumentSource, pages: [Int], recognition: Recognition) {
            self.source = source
            self.pages = pages
            self.recognition = recognition
        }
    }

    /// Why a page is missing.
    package struct Loss: Error {
        /// Nil if the rest of the job is lost too.
        package let page: Int?
        package let failure: Failure
    }

    /// The pages that a worker has yet to give.
    private final class Assignment {
        let job: Int
        var pages: Range<Int>
        let isForNavigation: Bool

        /// - Parameter pages: Nil to ask for the navigation.
        init(job: Int, pages: ClosedRange<Int>?) {
            self.job = job
            self.pages = pages.map { Range($0) } ?? 0..<0
            isForNavigation = pages == nil
        }
    }

    /// A reply whose type depends on what was asked.
    private struct AnyReply: WorkerReply {
        private let fields: Message

        init(from message: inout Message) { fields = message }
        func write(to message: inout Message) { message = fields }

        func value<Value: WorkerReply>() -> Value {
            var fields = fields
            return Value(from: &fields)
        }
    }

    /// After so many the fault is the file's, and each further page could cost the whole time limit.
    private static let mostLossesInARow: Int = 8

    private let workers: [WorkerProcess]

    /// - Parameter timeLimit: Seconds that one page, or one file's facts, may take.
    package init(
        executable: Path = Environment.ownExecutable, timeLimit: Double = 20, workerCount: Int = Environment.coreCount
    ) {
        workers = (0..<max(1, workerCount)).map { _ in WorkerProcess(executable: executable, timeLimit: timeLimit) }
    }

    /// The process ids of the workers that have been started.
    package var workerIDs: [Int32] { workers.compactMap(\.id) }

    /// - Parameter withText: Also give the `text` of books that have no fixed pages.
    package func examine(
        _ paths: [Path], withText: Bool = false, each: (Path, Result<DocumentFacts, Failure>) throws -> Void
    ) throws {
        // A long book that came last would leave the other cores idle.
        let ordered = withText ? paths.map { ($0, $0.status?.size ?? 0) }.sorted { $0.1 > $1.1 }.map(\.0) : paths
        var waiting = ordered.map { (path: $0, readingPages: true) }[...]
        try run(
            next: { _ in
                waiting.popFirst().map { file in
                    let question: Request.Question = .facts(
                        readingPages: file.readingPages, withText: withText && file.readingPages)
                    return (file, Request(source: DocumentSource(file.path), question: question))
                }
            },
            each: { (file: (path: Path, readingPages: Bool), result: Result<DocumentFacts, Failure>) in
                // A bad first page must not keep the book out.
                if case .failure(let failure) = result, failure.kind == .damaged, file.readingPages {
                    return waiting.append((file.path, false))
                }
                try each(file.path, result)
            })
    }

    /// Of audio files.
    package func readTags(of paths: [Path], each: (Path, Result<AudioTags, Failure>) throws -> Void) throws {
        var waiting: ArraySlice<Path> = paths[...]
        try run(
            next: { _ in
                waiting.popFirst().map {
                    ($0, Request(source: DocumentSource($0, format: FileFormat(of: $0)), question: .tags))
                }
            }, each: each)
    }

    /// `each` gets a job's position with each of its pages, or with the loss of one. After a loss that names no page,
    /// it gets nothing more of that job.
    /// - Parameter navigation: Gets each job's navigation, if that can be read, from a worker that has the file open.
    package func extract(
        _ jobs: [Job], each: (Int, Result<Page, Loss>) throws -> Void, navigation: ((Int, Navigation) -> Void)? = nil
    ) throws {
        var lackingNavigation: Set<Int> = navigation == nil ? [] : Set(jobs.indices)
        var schedule = PageSchedule(jobs.map(\.pages), workerCount: workers.count)
        var failed: Set<Int> = []
        var lossesInARow = [Int](repeating: 0, count: jobs.count)
        try run(
            next: { (last: Assignment?) in
                if let job = last?.job, !failed.contains(job), lackingNavigation.remove(job) != nil {
                    return (Assignment(job: job, pages: nil), Request(source: jobs[job].source, question: .navigation))
                }
                return schedule.take(after: last?.job).map { job, pages in
                    (Assignment(job: job, pages: pages), Request(source: jobs[job].source, question: .pages(pages)))
                }
            },
            each: { (assignment: Assignment, result: Result<AnyReply, Failure>) in
                let job = assignment.job
                if assignment.isForNavigation, case .success(let reply) = result { navigation?(job, reply.value()) }
                guard !failed.contains(job), let number = assignment.pages.popFirst() else { return }
                switch result {
                case .success(let reply):
                    lossesInARow[job] = 0
                    try each(job, .success(reply.value()))
                case .failure(let failure) where failure.kind == .damaged && lossesInARow[job] < Self.mostLossesInARow:
                    lossesInARow[job] += 1
                    if !assignment.pages.isEmpty { schedule.putBack(ClosedRange(assignment.pages), of: job) }
                    try each(job, .failure(Loss(page: number, failure: failure)))
                case .failure(let failure):
                    failed.insert(job)
                    schedule.drop(job)
                    try each(job, .failure(Loss(page: nil, failure: failure)))
                }
            })
    }

    /// `each` gets a job's position, a page's number and what its picture says. Pages are begun in order, so that a
    /// book can be read while the rest is recognised. A job whose pages keep failing is given up.
    package func recognise(
        _ jobs: [RecognitionJob], whileWaiting: () -> Void = {},
        each: (Int, Int, Result<PageText, Failure>) throws -> Void
    ) throws {
        var waiting = jobs.enumerated().flatMap { position, job in job.pages.map { (job: position, page: $0) } }[...]
        var lossesInARow = [Int](repeating: 0, count: jobs.count)
        try run(
            whileWaiting: whileWaiting,
            next: { _ in
                waiting.popFirst().map { task in
                    let job = jobs[task.job]
                    return (task, Request(source: job.source, question: .recognition(page: task.page, job.recognition)))
                }
            },
            each: { (task: (job: Int, page: Int), result: Result<Page, Failure>) in
                if case .success = result { lossesInARow[task.job] = 0 } else { lossesInARow[task.job] += 1 }
                if lossesInARow[task.job] >= Self.mostLossesInARow { waiting.removeAll { $0.job == task.job } }
                try each(task.job, task.page, result.map(\.text))
            })
    }

    /// - Parameter next: Work for an idle worker, given the subject that it had last.
    private func run<Subject, Value: WorkerReply>(
        whileWaiting: () -> Void = {}, next: (Subject?) -> (Subject, Request)?,
        each: (Subject, Result<Value, Failure>) throws -> Void
    ) throws {
        defer { for worker in workers where worker.isBusy { worker.stop() } }
        var subjects = [Subject?](repeating: nil, count: workers.count)
        var arrived: [(subject: Subject, result: Result<Value, Failure>)] = []
        repeat {
            // Workers get their next request first, so that they work while `each` does.
            for (position, worker) in workers.enumerated() where !worker.isBusy {
                // What is left to do may be for one worker only, which has its file open.
                guard let (subject, request) = next(subjects[position]) else { continue }
                subjects[position] = subject
                try worker.ask(request)
            }
            for (subject, result) in arrived { try each(subject, result) }
            arrived = []
            guard workers.contains(where: \.isBusy) else { return }
            whileWaiting()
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
