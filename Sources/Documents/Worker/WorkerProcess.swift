import Support
import TextTools

/// Our side of one worker. It starts when it is first asked, and again after it has crashed or hung.
final class WorkerProcess {
    /// How long Ctrl-C can go unnoticed when its signal arrives just before a wait.
    private static let longestWait: Double = 0.1
    /// Poppler frees tens of thousands of small blocks after a page, and wants the same again for the next.
    /// A picture or a copy of a file is megabytes of fresh memory, which huge pages give with far fewer faults.
    private static let environment: [String: String] = [
        "GLIBC_TUNABLES": ["tcache_count=20000", "top_pad=1048576", "mmap_threshold=1048576", "hugetlb=1"]
            .map { "glibc.malloc." + $0 }.joined(separator: ":")
    ]

    private let executable: Path
    private let timeLimit: Double
    private var running: (process: ChildProcess, channel: Channel)?
    private var request: Request = Request(source: DocumentSource(Path("")), question: .pageCount)
    /// The page that it is looking at for the sake of another, or 0.
    private var glancedPage: Int = 0
    private var awaitedReplies: Int = 0
    private var deadline: Deadline = Deadline(in: 0)

    init(executable: Path, timeLimit: Double) {
        self.executable = executable
        self.timeLimit = timeLimit
    }

    private var source: DocumentSource { request.source }

    var id: Int32? { running?.process.id }
    var isBusy: Bool { awaitedReplies > 0 }

    func ask(_ request: Request) throws(Failure) {
        try Cancellation.check()
        if isBusy || running?.process.poll() != nil { stop() }
        if running == nil {
            let (ours, theirs) = try Descriptor.socketPair()
            let process = try ChildProcess(
                executable, [DocumentWorker.argument], descriptors: [0: theirs], environment: Self.environment)
            running = (process, Channel(ours))
        }
        running?.channel.send(request.message)
        self.request = request
        glancedPage = 0
        awaitedReplies = request.replyCount
        deadline = Deadline(in: timeLimit)
    }

    func stop() {
        running = nil
        awaitedReplies = 0
    }

    /// Waits a moment for the busy ones among `workers`, and gives what came, with the position of its sender.
    /// A crash or a time-out comes as a failure.
    static func collect<Value: WorkerReply>(from workers: [WorkerProcess]) throws(Failure)
        -> [(worker: Int, result: Result<Value, Failure>)]
    {
        let busy = workers.enumerated().compactMap { position, worker in
            worker.isBusy ? worker.running.map { (position: position, worker: worker, socket: $0.channel.socket) } : nil
        }
        let wait = busy.map(\.worker.deadline.remaining).reduce(longestWait, min)
        let ready = Descriptor.ready(among: busy.map(\.socket), within: wait)
        if Cancellation.isRequested {
            for entry in busy { entry.worker.stop() }
            throw .cancelled
        }
        return busy.enumerated().flatMap { index, entry in
            let results: [Result<Value, Failure>] =
                ready.contains(index)
                ? entry.worker.receive() : entry.worker.expireIfLate().map { [.failure($0)] } ?? []
            return results.map { (entry.position, $0) }
        }
    }

    private func receive<Value: WorkerReply>() -> [Result<Value, Failure>] {
        guard let messages = running?.channel.receive() else {
            let failure = abandon(because: "it crashed the \(source.format) reader, or needed too much memory")
            return failure.map { [.failure($0)] } ?? []
        }
        var results: [Result<Value, Failure>] = []
        for message in messages where isBusy {
            if let page = message.glancedPage {
                if page == Glance.headwaySign { deadline = Deadline(in: timeLimit) } else { glancedPage = page }
                continue
            }
            let result: Result<Value, Failure> = message.result()
            if case .success = result { awaitedReplies -= 1 } else { awaitedReplies = 0 }
            deadline = Deadline(in: timeLimit)
            results.append(result)
        }
        return results
    }

    /// An answer that waits in the socket is not late, however long we were busy or suspended.
    private func expireIfLate() -> Failure? {
        guard deadline.hasPassed, running?.channel.socket.isReady(within: 0) == false else { return nil }
        let limit = Int(exactly: timeLimit).map { $0.counted("second") } ?? "\(timeLimit) seconds"
        return abandon(because: "the \(source.format) reader hung on it, and was stopped after \(limit)")
    }

    /// Nil if the fault was another page's, and a new worker has been asked for the rest.
    private func abandon(because reason: String) -> Failure? {
        var rest = request
        if case .pages(let pages) = rest.question {
            rest.question = .pages(pages.upperBound - max(0, awaitedReplies - 1)...pages.upperBound)
        }
        stop()
        if glancedPage != 0, rest.avoided.count < Glance.mostAvoided, rest.avoided.insert(glancedPage).inserted {
            do { try ask(rest) } catch { return error }
            return nil
        }
        return .damaged(source, because: reason)
    }
}
