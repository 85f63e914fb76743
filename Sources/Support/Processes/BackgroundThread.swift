import CLinux
import Glibc

/// A thread that takes no signals, which leaves Ctrl-C and resizes to the main one.
package final class BackgroundThread: Sendable {
    private final class Work {
        let body: @Sendable () -> Void
        init(_ body: @escaping @Sendable () -> Void) { self.body = body }
    }

    private let handle: pthread_t

    /// Starts `body` at once. Call `join` or `detach` exactly once.
    /// - Parameter onAnotherCore: For work of a few milliseconds, which a scheduler may else queue behind the caller.
    package init(onAnotherCore: Bool = false, _ body: @escaping @Sendable () -> Void) throws(Failure) {
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        if onAnotherCore { shelf_avoid_this_core(&attributes) }
        var handle = pthread_t()
        let work = Unmanaged.passRetained(Work(body))
        let code = Self.withoutSignals { pthread_create(&handle, &attributes, Self.start, work.toOpaque()) }
        guard code == 0 else {
            work.release()
            throw Failure(
                .program, "start a thread", because: Failure.describe(errno: code),
                remedy: "Close some programs and try again.")
        }
        self.handle = handle
    }

    /// The threads that `start` makes, as a C library may, take no signals either.
    package static func withoutSignals<Result>(_ start: () -> Result) -> Result {
        var every = sigset_t()
        var before = sigset_t()
        sigfillset(&every)
        pthread_sigmask(SIG_SETMASK, &every, &before)
        defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
        return start()
    }

    package func join() { pthread_join(handle, nil) }

    package func detach() { pthread_detach(handle) }

    private static let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
        guard let pointer else { return nil }
        Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body()
        return nil
    }
}
