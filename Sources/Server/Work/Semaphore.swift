import Glibc

final class Semaphore: @unchecked Sendable {
    private let handle: UnsafeMutablePointer<sem_t> = .allocate(capacity: 1)

    init() { sem_init(handle, 0, 0) }

    deinit {
        sem_destroy(handle)
        handle.deallocate()
    }

    func signal() { sem_post(handle) }

    func wait() {
        while sem_wait(handle) != 0 {}
    }

    /// False if no signal came.
    func wait(seconds: Int) -> Bool {
        var end: timespec = timespec(tv_sec: time(nil) + seconds, tv_nsec: 0)
        return sem_timedwait(handle, &end) == 0
    }
}
