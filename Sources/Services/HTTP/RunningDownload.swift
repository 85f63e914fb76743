import Support

/// One download, through all its tries.
final class RunningDownload {
    /// What the present try has shown so far.
    private enum Stage {
        case asking, receiving, refused, mustRestart
        case failed(Failure)
    }

    private static let resumeLimit: Int = 5

    private(set) var exchange: Exchange?
    private(set) var result: Result<Void, Failure>?
    private(set) var size: Int = 0
    private(set) var expectedSize: Int?
    private let job: Download
    private let client: HTTPClient
    private var file: PartialFile?
    private var stage: Stage = .asking
    private var nextTry: Deadline = Deadline(in: 0)
    private var furthest: Int = 0
    private var resumes: Int = 0
    private var retries: Int = 0
    private var hasRestarted: Bool = false

    init(_ job: Download, client: HTTPClient) {
        self.job = job
        self.client = client
    }

    func startIfDue(in pool: ExchangePool) {
        guard exchange == nil, result == nil, nextTry.hasPassed else { return }
        do {
            let file = try file ?? PartialFile(job.partial, of: job.url)
            self.file = file
            size = file.size
            furthest = max(furthest, file.size)
            stage = .asking
            var request = Exchange.Request(url: job.url, stallLimit: client.stallLimit)
            if file.isResumable, let validator = file.validator {
                request.headers = ["Range": "bytes=\(file.size)-", "If-Range": validator]
            }
            let exchange = try Exchange(request) { [weak self] in self?.take($1, from: $0) ?? false }
            self.exchange = exchange
            pool.start(exchange)
        } catch {
            fail(Failure(error))
        }
    }

    /// Sets the result, or prepares another try.
    func conclude(_ outcome: Exchange.Outcome) {
        defer { self.exchange = nil }
        if case .failed(let failure) = stage { return fail(failure) }
        guard let exchange, let file else { return }
        do {
            var trouble: HTTPError?
            if case .failed(let cause) = outcome { trouble = cause }
            if case .asking = stage {
                if let trouble { throw failure(trouble) }
                stage = try examine(exchange, file)
            }
            switch stage {
            case .failed(let failure): throw failure
            case .asking, .refused:
                guard HTTPClient.mayPass(status: exchange.status),
                    let pause = client.pause(after: exchange, retries: retries)
                else { throw failure(.status(exchange.status)) }
                retries += 1
                nextTry = Deadline(in: pause)
            case .mustRestart:
                try file.restart(validator: nil)
                guard !hasRestarted else { throw failure(.wrongRange) }
                hasRestarted = true
                furthest = 0
            case .receiving:
                guard let trouble = trouble ?? (size < expectedSize ?? 0 ? .cutShort : nil) else {
                    return try finish(file)
                }
                guard file.isResumable, size > furthest, resumes < Self.resumeLimit else { throw failure(trouble) }
                resumes += 1
            }
        } catch {
            fail(Failure(error))
        }
    }

    func abandon() {
        if file?.isResumable == false { file?.discard() }
        file = nil
    }

    private func take(_ bytes: UnsafeRawBufferPointer, from exchange: Exchange) -> Bool {
        guard let file else { return false }
        do {
            if case .asking = stage { stage = try examine(exchange, file) }
            guard case .receiving = stage else { return false }
            if file.size + bytes.count > job.limit.bytes { throw rejection(.tooLarge(job.limit)) }
            let wasChecked = file.size >= PartialFile.startLength
            try file.append(bytes)
            size = file.size
            if !wasChecked && size >= PartialFile.startLength { try checkStart(of: file) }
            return true
        } catch {
            stage = .failed(Failure(error))
            return false
        }
    }

    /// Decides from the status and headers what to do with the body.
    private func examine(_ exchange: Exchange, _ file: PartialFile) throws -> Stage {
        let validator = PartialFile.validator(in: exchange.headers)
        switch exchange.status {
        case 206:
            // `bytes 100-199/200`
            let range = (exchange.headers["content-range"] ?? "").split { " -/".contains($0) }.map { Int($0) }
            guard range.count == 4, range[1] == file.size, let total = range[3],
                !file.isResumable || validator == nil || validator == file.validator
            else { return .mustRestart }
            if file.size == 0 { try file.restart(validator: validator) }
            expectedSize = total
        case 200..<300:
            try file.restart(validator: validator)
            size = 0
            expectedSize = exchange.announcedSize
        case 416: return .mustRestart
        default: return .refused
        }
        if expectedSize ?? 0 > job.limit.bytes { throw rejection(.tooLarge(job.limit)) }
        return .receiving
    }

    private func checkStart(of file: PartialFile) throws(Failure) {
        if !job.accepts(file.start) { throw rejection(.unexpected(body: file.start)) }
    }

    private func finish(_ file: PartialFile) throws {
        guard size > 0 else { throw rejection(.empty) }
        guard size == expectedSize ?? size else { throw rejection(.wrongRange) }
        try checkStart(of: file)
        try file.finish()
        self.file = nil
        result = .success(())
    }

    private func fail(_ failure: Failure) {
        abandon()
        result = .failure(failure)
    }

    private func failure(_ trouble: HTTPError) -> Failure {
        trouble.failure(at: job.url, endingAt: exchange?.request.url)
    }

    /// A failure that makes what has arrived worthless.
    private func rejection(_ trouble: HTTPError) -> Failure {
        file?.discard()
        file = nil
        expectedSize = nil
        return failure(trouble)
    }
}
