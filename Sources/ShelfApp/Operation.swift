import Listening
import Model
import Support

/// One thing that a front end is doing for its user, such as a command: how it is stopped, where it reports, and what
/// the user has answered so far.
package final class Operation {
    package enum Event {
        case progress(Progress)
        /// For a service, such as `the station directory`.
        case waiting(String)
        /// The progress or the wait is over.
        case idle
        /// Something that the user should know.
        case notice(String)
        /// Something that the user may like to know.
        case hint(String)
        /// Side work failed, and the use case goes on.
        case warning(Failure)
        case problems([Problem])
        /// From now on news, such as a station's next song or a watched folder's new book, arrives here.
        case announcements(Announcements)
    }

    package let cancellation: Cancellation
    let report: (Event) -> Void
    var answers: Answers = Answers()

    package init(cancellation: Cancellation = Cancellation(), report: @escaping (Event) -> Void = { _ in }) {
        self.cancellation = cancellation
        self.report = report
    }

    func withProgress<Result>(_ work: (@escaping Progress.Handler) throws -> Result) rethrows -> Result {
        defer { report(.idle) }
        return try work { [report] in report(.progress($0)) }
    }

    func waiting<Result>(for service: String, _ work: () throws -> Result) rethrows -> Result {
        report(.waiting(service))
        defer { report(.idle) }
        return try work()
    }
}
