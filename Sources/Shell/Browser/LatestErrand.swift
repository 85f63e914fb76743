import Support

/// Work in the background of which only the last that was asked for matters. Nothing here waits for it but `wait`.
final class LatestErrand<Request: Sendable, Value: Sendable> {
    typealias Answer = (request: Request, result: Result<Value, Failure>)

    private let work: @Sendable (Request) throws -> Value
    private var running: (request: Request, errand: Errand<Value>, cancellation: Cancellation)?
    private var next: Request?

    init(_ work: @escaping @Sendable (Request) throws -> Value) { self.work = work }

    deinit { running?.cancellation.cancel() }

    var isBusy: Bool { running != nil || next != nil }

    /// It starts at the next `take`, once the one before has stopped.
    func ask(_ request: Request) {
        running?.cancellation.cancel()
        next = request
    }

    /// The answer to the last request, once.
    func take() throws(Failure) -> Answer? {
        if let (request, errand, _) = running {
            guard let result = errand.result else { return nil }
            running = nil
            if next == nil { return (request, result) }
        }
        guard let request = next else { return nil }
        next = nil
        let cancellation: Cancellation = Cancellation()
        running = (request, try Errand { [work] in try cancellation.govern { try work(request) } }, cancellation)
        return nil
    }

    func wait(until deadline: Deadline? = nil) throws(Failure) -> Answer? {
        while isBusy, deadline?.hasPassed != true {
            if let answer = try take() { return answer }
            try Cancellation.sleep(seconds: 0.001)
        }
        return nil
    }
}
