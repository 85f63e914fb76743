import Glibc

/// A thread that takes no signals, which leaves Ctrl-C and resizes to the main one.
package final class BackgroundThread: Sendable {
    private final class Work {
        let body: @Sendable () -> Void
        init(_ body: @escaping @Sendable () -> Void) { self.body = body }
    }

    private static let marker: pthread_key_t = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    private let handle: pthread_t

    static var isCurrent: Bool { pthread_getspecific(marker) != nil }

    /// Starts `body` at once. Call `join` exactly once.
    package init(_ body: @escaping @Sendable () -> Void) throws(Failure) {
        var every = sigset_t()
        var before = sigset_t()
        sigfillset(&every)
        pthread_sigmask(SIG_SETMASK, &every, &before)
        defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
        var handle = pthread_t()
        let work = Unmanaged.passRetained(Work(body))
        let code = pthread_create(&handle, nil, Self.start, work.toOpaque())
        guard code == 0 else {
            work.release()
            throw Failure(
                .program, "start a thread", because: Failure.describe(errno: code),
                remedy: "Close some programs and try again.")
        }
        self.handle = handle
    }

    package func join() { pthread_join(handle, nil) }

    private static let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
        guard let pointer else { return nil }
        pthread_setspecific(BackgroundThread.marker, pointer)
        Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body()
        return nil
    }
}
