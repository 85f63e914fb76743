import Model
import ShelfApp
import Support

/// What a route works with. It belongs to one thread, and serves one request after another, of any client.
/// So a route names items by id, and leaves nothing in the session for a later request.
final class Desk {
    let session: Session
    /// It holds the order of the library's items from one request to the next.
    private(set) lazy var browsing: Browsing = Browsing(in: session)
    private(set) lazy var leafing: Leafing = Leafing(in: session, browsing: browsing)
    private(set) lazy var music: MusicLists = MusicLists(in: session)
    /// For the player's lane only.
    private(set) lazy var remote: RemoteControl = RemoteControl(in: session)
    /// What the use cases have had to say during this request, in whole sentences.
    private var notices: [String] = []

    init(folder: LibraryFolder) {
        session = Session(folder: folder, sharesRows: false)
        // There are many desks, and the kernel keeps the same pages once for all of them.
        session.cacheMegabytes = 6
    }

    deinit { session.close() }

    func withNotices(_ answer: JSON) -> Response { Response(answer.adding(["notices": JSON(notices)])) }

    func perform(until cancellation: Cancellation, _ work: (Desk) throws -> Response) -> Response {
        notices = []
        let operation: Operation = Operation(cancellation: cancellation) { [weak self] event in
            switch event {
            case .notice(let text): self?.notices.append(text)
            case .warning(let failure): self?.notices.append(failure.description)
            default: break
            }
        }
        do {
            return try session.run(operation) {
                try Cancellation.check()
                return try work(self)
            }
        } catch {
            return Response(error)
        }
    }
}
