import Synchronization

/// Work on a thread of its own, for one that must not wait. Dropping it cancels the work.
package final class Errand<Value: Sendable> {
    private final class Outcome: Sendable {
        let result: Mutex<Result<Value, Failure>?> = Mutex(nil)
    }

    private let outcome: Outcome
    private let cancellation: Cancellation
    private let thread: BackgroundThread
    private var isJoined: Bool = false

    package init(_ work: @escaping @Sendable () throws -> Value) throws(Failure) {
        let outcome: Outcome = Outcome()
        let cancellation: Cancellation = Cancellation()
        thread = try BackgroundThread {
            let result: Result<Value, Failure> = Result { try cancellation.govern(work) }.mapError { Failure($0) }
            outcome.result.withLock { $0 = result }
        }
        self.outcome = outcome
        self.cancellation = cancellation
    }

    deinit {
        cancellation.cancel()
        if !isJoined { thread.join() }
    }

    /// Nil while it runs.
    package var result: Result<Value, Failure>? { outcome.result.withLock { $0 } }

    package func wait() throws(Failure) -> Result<Value, Failure> {
        while true {
            if let result { return result }
            try Cancellation.sleep(seconds: 0.001)
        }
    }

    /// For work that takes only moments, since nothing stops the wait.
    package func finish() throws(Failure) -> Value {
        if !isJoined { thread.join() }
        isJoined = true
        return try wait().get()
    }

    /// Nil if it is still running then.
    package func result(by deadline: Deadline) throws(Failure) -> Result<Value, Failure>? {
        while result == nil && !deadline.hasPassed { try Cancellation.sleep(seconds: 0.005) }
        return result
    }
}
