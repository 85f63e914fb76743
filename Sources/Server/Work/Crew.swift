import Model
import Support
import Synchronization

/// The threads of a lane, each with a desk. They are not the connections' own, since a document worker ends with the
/// thread that started it. One is started when all are busy, and ends when it has been idle for a while.
final class Crew: Sendable {
    /// The semaphore hands `response` from one thread to the other.
    private final class Job: @unchecked Sendable {
        let subject: Int?
        let work: (Desk) -> Response
        let done: Semaphore = Semaphore()
        var response: Response = Response(Failure.cancelled)

        init(subject: Int?, work: @escaping (Desk) -> Response) {
            self.subject = subject
            self.work = work
        }
    }

    /// The semaphore hands it `job`, which is nil when it is to end.
    private final class Member: @unchecked Sendable {
        let call: Semaphore = Semaphore()
        var job: Job?
    }

    private struct State {
        var waiting: [Job] = []
        /// The last has the warmest caches.
        var idle: [Member] = []
        var busySubjects: Set<Int> = []
        var size: Int = 0
        var isDismissed: Bool = false
    }

    private static let idleSeconds: Int = 120

    private let lane: Lane
    private let folder: LibraryFolder
    private let state: Mutex<State> = Mutex(State())
    private let departures: Semaphore = Semaphore()

    init(of lane: Lane, folder: LibraryFolder) {
        self.lane = lane
        self.folder = folder
    }

    /// In the order of arrival.
    /// - Parameter subject: Jobs on one item take turns, so that a book that hangs holds only one thread.
    func perform(subject: Int?, _ work: @escaping @Sendable (Desk) -> Response) -> Response {
        let job: Job = Job(subject: subject, work: work)
        state.withLock { state in
            state.waiting.append(job)
            handOut(&state)
        }
        job.done.wait()
        return job.response
    }

    /// Once no job is left. It returns when every session is closed.
    func dismiss() {
        let count: Int = state.withLock { state in
            state.isDismissed = true
            for member in state.idle { member.call.signal() }
            state.idle = []
            return state.size
        }
        for _ in 0..<count { departures.wait() }
    }

    private func handOut(_ state: inout State) {
        while !state.idle.isEmpty || state.size < lane.mostThreads {
            let busy: Set<Int> = state.busySubjects
            guard let next = state.waiting.firstIndex(where: { $0.subject.map(busy.contains) != true }) else { return }
            let job: Job = state.waiting.remove(at: next)
            do {
                let member: Member = try state.idle.popLast() ?? hire(&state)
                if let subject = job.subject { state.busySubjects.insert(subject) }
                member.job = job
                member.call.signal()
            } catch {
                job.response = Response(error)
                job.done.signal()
            }
        }
    }

    private func hire(_ state: inout State) throws -> Member {
        let member: Member = Member()
        try BackgroundThread { [self] in
            work(as: member)
            self.state.withLock { state in
                state.size -= 1
                if state.isDismissed { departures.signal() } else { handOut(&state) }
            }
        }.detach()
        state.size += 1
        return member
    }

    private func work(as member: Member) {
        let desk: Desk = Desk(folder: folder)
        while let job = nextJob(for: member) {
            job.response = job.work(desk)
            member.job = nil
            state.withLock { state in
                if let subject = job.subject { state.busySubjects.remove(subject) }
                state.idle.append(member)
                handOut(&state)
            }
            job.done.signal()
        }
    }

    private func nextJob(for member: Member) -> Job? {
        while !member.call.wait(seconds: Self.idleSeconds) {
            let retires: Bool = state.withLock { state in
                guard lane.retiresThreads, let place = state.idle.firstIndex(where: { $0 === member }) else {
                    return false
                }
                state.idle.remove(at: place)
                return true
            }
            if retires { return nil }
        }
        return member.job
    }
}
