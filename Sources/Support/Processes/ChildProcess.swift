import CLinux
import Glibc

/// A program that Shelf started. No shell is involved, and it is killed if it is still running when this is dropped.
///
///     let (reading, writing) = try Descriptor.pipe()
///     let child = try ChildProcess(program, ["--version"], descriptors: [1: writing])
package final class ChildProcess {
    package enum Ending: Equatable, Sendable {
        case exited(Int32)
        case signalled(Int32)
    }

    package let id: pid_t
    private var ending: Ending?

    /// - Parameters:
    ///   - descriptors: What the child has open, by number. Standard streams that are left out go to `/dev/null`.
    ///   - inForeground: Whether it shares the terminal, and so gets Ctrl-C too.
    package init(
        _ program: Path, _ arguments: [String], descriptors: [Int32: Descriptor] = [:],
        environment: [String: String] = [:], inForeground: Bool = false
    ) throws(Failure) {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        for (number, descriptor) in descriptors.sorted(by: { $0.key < $1.key }) {
            posix_spawn_file_actions_adddup2(&actions, descriptor.number, number)
        }
        for number in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where descriptors[number] == nil {
            posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0)
        }

        // libcurl and libmosquitto open sockets that a child would otherwise inherit, and keep open.
        posix_spawn_file_actions_addclosefrom_np(&actions, max(STDERR_FILENO, descriptors.keys.max() ?? 0) + 1)

        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        let group: Int32 = inForeground ? 0 : POSIX_SPAWN_SETPGROUP
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | group))

        let name: String = program == Environment.ownExecutable ? "shelf" : program.name
        let words = Self.cStrings([name] + arguments)
        let variables = Self.cStrings(Environment.entries(changing: environment))
        defer { for pointer in words + variables { free(pointer) } }
        var id = pid_t()
        let code = program.withCString { posix_spawn(&id, $0, &actions, &attributes, words, variables) }
        guard code == 0 else {
            throw Failure(
                .program, "start \(name)", because: Failure.describe(errno: code),
                remedy: "Check that it is installed and can be run.")
        }
        self.id = id
    }

    deinit { stop() }

    /// For the child to call first: the kernel then ends it when the thread that started it ends, even by `kill -9`.
    package static func endWithParent(by signal: Int32 = SIGKILL) { _ = shelf_signal_when_parent_dies(signal) }

    /// How it ended, or nil while it runs.
    package func poll() -> Ending? { reap(options: WNOHANG) }

    @discardableResult
    package func wait() -> Ending {
        while true {
            if let ending = reap(options: 0) { return ending }
        }
    }

    /// For a program that the user leaves when they like. If Shelf is told to end, so is all that it has started.
    @discardableResult
    package func waitForUser() -> Ending {
        while true {
            if Termination.isRequested && ending == nil { ProcessTree(from: id).end(grace: 2) }
            if let ending = reap(options: 0) { return ending }
        }
    }

    /// Nil if it is still running after that many seconds. Ctrl-C ends the wait.
    package func wait(atMost seconds: Double) throws(Failure) -> Ending? {
        let deadline = Deadline(in: seconds)
        while poll() == nil && !deadline.hasPassed { try Cancellation.sleep(seconds: 0.003) }
        return poll()
    }

    package func send(_ signal: Int32) {
        if ending == nil { kill(id, signal) }
    }

    /// Ends it and waits. With `grace`, it is asked first and has that many seconds.
    package func stop(grace: Double = 0) {
        if grace > 0 { send(SIGTERM) }
        let deadline = Deadline(in: grace)
        while poll() == nil && !deadline.hasPassed { usleep(2000) }
        send(SIGKILL)
        wait()
    }

    /// Lets it run on after this is dropped.
    package func detach() { ending = .exited(0) }

    private func reap(options: Int32) -> Ending? {
        if let ending { return ending }
        var status: Int32 = 0
        let result = waitpid(id, &status, options)
        if result == id {
            ending = status & 0x7F == 0 ? .exited((status >> 8) & 0xFF) : .signalled(status & 0x7F)
        } else if result < 0 && errno != EINTR {
            ending = .exited(-1)
        }
        return ending
    }

    private static func cStrings(_ strings: [String]) -> [UnsafeMutablePointer<CChar>?] {
        strings.map { text in strdup(text.losslessBytes.map(CChar.init(truncatingIfNeeded:)) + [0]) } + [nil]
    }
}
