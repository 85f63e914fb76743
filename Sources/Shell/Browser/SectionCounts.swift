import Model
import ShelfApp
import Support

/// The sections of `browse` with their counts, which are made in the background.
final class SectionCounts {
    /// What is counted.
    struct Subject {
        var query: Query = Query()
        var grouping: LibraryPart.Grouping = .tag
        var duplicates: LibraryPart?
    }

    /// Albums take long to work out, so the sections above them are first counted alone.
    private enum AlbumStage { case putOff, awaited, done }

    private typealias Counting = LatestErrand<Browsing.Outline, Browsing.Parts>

    private(set) var parts: [PartCount] = []
    /// Nil unless they are the sections, and have been worked out since the library last changed.
    private(set) var albums: [Album]?
    var queue: [QueueEntry] = [] { didSet { count() } }
    var subject: Subject = Subject() {
        didSet {
            if subject.grouping != oldValue.grouping { albumStage = subject.grouping == .album ? .putOff : .done }
            areOfOtherSubject = true
            count()
        }
    }

    private let counting: Counting
    private var areOfOtherSubject: Bool = true
    private var albumStage: AlbumStage = .done

    init(of folder: LibraryFolder) {
        counting = LatestErrand { try Browsing(in: Session(folder: folder, sharesRows: false)).parts(of: $0) }
    }

    var isBusy: Bool { counting.isBusy }

    func noteChangeOfLibrary() {
        albums = nil
        count()
    }

    /// Returns whether there are new counts.
    func take(within seconds: Double = 0) throws -> Bool {
        try keep(counting.take() ?? counting.wait(until: Deadline(in: seconds)))
    }

    /// The same for a key that moves among the sections. It waits for albums only if it would land among those that
    /// have never been listed, since a change of the library seldom moves them.
    func take(toMoveBy step: Int, from part: LibraryPart) throws(Failure) -> Bool {
        let mayBeOld: Bool = subject.grouping == .album && !areOfOtherSubject
        let areNew: Bool = try keep(counting.wait(until: mayBeOld ? Deadline(in: 0.005) : nil))
        guard albumStage == .awaited, (parts.firstIndex { $0.part == part } ?? 0) + step >= parts.count else {
            return areNew
        }
        return try keep(counting.wait()) || areNew
    }

    private func count() {
        counting.ask(
            Browsing.Outline(
                matching: subject.query, by: subject.grouping, adding: subject.duplicates, queue: queue,
                albums: albumStage == .putOff ? [] : albums))
    }

    private func keep(_ answer: Counting.Answer?) throws(Failure) -> Bool {
        guard let found = try answer?.result.get() else { return false }
        (parts, areOfOtherSubject) = (found.counted, false)
        if albumStage == .putOff {
            albumStage = .awaited
            count()
        } else {
            (albums, albumStage) = (found.albums, .done)
        }
        return true
    }
}
