import Model
import Support

/// The queue on disk. The place is a small file of its own, so that playing never rewrites the entries.
///
/// Neither is in the catalogue, which an import may hold for minutes. A file that cannot be read counts as empty.
struct SavedQueue {
    struct Place {
        var status: QueueStatus
        var entry: QueueEntry?
        var seconds: Double
    }

    let entriesFile: Path
    private let placeFile: Path

    init(in folder: LibraryFolder) {
        entriesFile = folder.path.appending("run/queue.json")
        placeFile = folder.path.appending("run/place.json")
    }

    func place() -> Place {
        let json: JSON = Self.read(placeFile)
        return Place(
            status: QueueStatus(json: json["status"]), entry: [QueueEntry](packed: json["entry"]).first,
            seconds: (json["seconds"].double ?? 0).clamped(to: 0...1e7))
    }

    func load() -> (queue: SongQueue, seconds: Double) {
        let place: Place = place()
        var queue: SongQueue = SongQueue(json: Self.read(entriesFile))
        queue.repeatMode = place.status.repeatMode
        guard let entry = place.entry, !queue.entries.isEmpty else { return (queue, 0) }
        // A crash between the two files leaves the place of the queue before.
        let found: Int? = queue.entries.firstIndex(of: entry)
        queue.position = found ?? 0
        return (queue, found == nil ? 0 : place.seconds)
    }

    func saveEntries(of queue: SongQueue) throws { try entriesFile.replaceQuickly(with: Array(queue.json.text.utf8)) }

    func savePlace(in queue: SongQueue, seconds: Double) throws {
        let json: JSON = [
            "status": queue.status.json, "entry": queue.current.map { [$0].packed } ?? .null, "seconds": JSON(seconds),
        ]
        try placeFile.replaceQuickly(with: Array(json.text.utf8))
    }

    private static func read(_ file: Path) -> JSON { (try? JSON(parsing: file.read(limit: .list))) ?? .null }
}
