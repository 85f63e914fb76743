import Model
import ShelfApp
import Support
import Terminal

/// Small covers, made in the background so that no key waits for one.
final class Covers {
    private struct Wanted: Equatable, Sendable {
        let item: Item
        let size: Console.Size

        static func == (left: Wanted, right: Wanted) -> Bool {
            left.size == right.size && left.item.picture == right.item.picture && left.item.files == right.item.files
        }
    }

    private static let mostKept: Int = 200
    private static let widthInPixels: Int = 300

    private let errand: LatestErrand<Wanted, Thumbnail?>
    private var made: [(wanted: Wanted, thumbnail: Thumbnail?)] = []
    private var shown: Wanted?
    private var asked: Wanted?

    init(of folder: LibraryFolder, inColour: Bool) {
        errand = LatestErrand { wanted in
            var thumbnail: Thumbnail?
            let session: Session = Session(folder: folder, sharesRows: false)
            try session.reading.withCover(of: wanted.item, width: Self.widthInPixels) {
                thumbnail = try Thumbnail(of: $0, within: wanted.size, inColour: inColour)
            }
            return thumbnail
        }
    }

    var isBusy: Bool { errand.isBusy }

    /// Nil if it has none, or until `work` has made it.
    func cover(of item: Item, within size: Console.Size) -> Thumbnail? {
        let wanted: Wanted = Wanted(item: item, size: size)
        let known: (wanted: Wanted, thumbnail: Thumbnail?)? = made.last { $0.wanted == wanted }
        shown = known == nil ? wanted : nil
        return known?.thumbnail
    }

    /// For when the user has paused. Returns whether there is a new cover to draw.
    func work() throws(Failure) -> Bool {
        if let shown, shown != asked {
            asked = shown
            errand.ask(shown)
        }
        guard let (wanted, result) = try errand.take() else { return false }
        // A cover that cannot be drawn costs only itself.
        let thumbnail: Thumbnail? = (try? result.get()) ?? nil
        made = made.suffix(Self.mostKept - 1) + [(wanted, thumbnail)]
        if shown == wanted { shown = nil }
        asked = nil
        return thumbnail != nil
    }
}
