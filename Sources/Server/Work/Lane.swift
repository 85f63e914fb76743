/// Work of one kind waits only for work of that kind.
enum Lane: CaseIterable, Sendable {
    /// Reads the databases, and opens no file of a book.
    case lookup
    /// May wait for another writer.
    case change
    /// Writes, but waits for no other writer.
    case opinion
    /// May open a book, and so hang until the worker's time limit.
    case book
    /// The same for covers and pictures, of which a page asks for many at once.
    case picture
    /// Opens a book only to find the page of a note that it has hit, so it stands behind no reader's books.
    case search
    /// One session, since the sound lasts only as long as the session that started it.
    case player
    /// An e-reader waits only 2 s, so it must not stand behind a browser's books.
    case sync

    var mostThreads: Int {
        switch self {
        case .lookup, .change, .opinion, .picture, .search, .sync: 4
        case .book: 8
        case .player: 1
        }
    }

    /// Whether a thread that has been idle for a while may end, and its session with it.
    var retiresThreads: Bool { self != .player }

    /// The book that a request may hang on. KOReader names one by a digest.
    func subject(of request: Request) -> Int? {
        switch self {
        case .book, .picture: try? request.id()
        case .sync: request.parameters.first?.hashValue
        case .lookup, .change, .opinion, .search, .player: nil
        }
    }

    /// A change is carried out even if its client has gone, as a browser does when its tab is closed.
    func isDroppedWithClient(_ request: Request) -> Bool {
        [.book, .picture, .search].contains(self) && !request.isChange
    }
}
