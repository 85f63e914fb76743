import Support

/// The order of the songs, and whose turn it is.
struct SongQueue {
    private(set) var entries: [QueueEntry] = []
    /// While it is shuffled, the keys in the order that they had before.
    private(set) var plainOrder: [Int]?
    /// Nil once it has ended or was stopped.
    var position: Int?
    var repeatMode: RepeatMode = .off
    /// No key is given twice, so that a row which was shown never comes to mean another entry.
    private(set) var nextKey: Int = 0

    init() {}

    /// Without its place.
    init(json: JSON) {
        entries = [QueueEntry](packed: json["entries"])
        plainOrder = json["plain"].string == nil ? nil : [Int](packed: json["plain"])
        nextKey = (json["next"].int ?? 0).clamped(to: 0...Int.max / 2)
    }

    var json: JSON { ["next": JSON(nextKey), "entries": entries.packed, "plain": plainOrder?.packed ?? .null] }

    var current: QueueEntry? { position.flatMap { entries[safe: $0] } }

    var status: QueueStatus {
        QueueStatus(count: entries.count, position: position, isShuffled: plainOrder != nil, repeatMode: repeatMode)
    }

    /// The positions from this one on, each once. They go round if the whole queue repeats.
    func positions(from start: Int, isBackwards: Bool = false) -> some RandomAccessCollection<Int> {
        let count: Int = entries.count
        let left: Int = repeatMode == .all ? count : isBackwards ? start + 1 : count - start
        return (0..<left.clamped(to: 0...count)).lazy.map { (start + count + (isBackwards ? -$0 : $0)) % count }
    }

    mutating func replace(with songs: [Int], isShuffled: Bool) {
        entries = newEntries(songs)
        plainOrder = isShuffled ? entries.map(\.key) : nil
        if isShuffled { entries.shuffle() }
        position = entries.isEmpty ? nil : 0
    }

    /// A queue that had ended goes on with them.
    mutating func add(_ songs: [Int], isNext: Bool) {
        let added: [QueueEntry] = newEntries(songs)
        let place: Int = (isNext ? position.map { $0 + 1 } : nil) ?? entries.count
        if let keys = plainOrder {
            let after: Int? = isNext ? current.flatMap { keys.firstIndex(of: $0.key) } : nil
            plainOrder?.insert(contentsOf: added.map(\.key), at: after.map { $0 + 1 } ?? keys.count)
        }
        entries.insert(contentsOf: added, at: place)
        if position == nil && !added.isEmpty { position = place }
    }

    /// If the current one goes, it is the turn of the one after it.
    mutating func remove(_ removed: Set<QueueEntry>) {
        let kept: Int? = position.map { entries.prefix($0).count { !removed.contains($0) } }
        let keys: Set<Int> = Set(removed.map(\.key))
        entries.removeAll(where: removed.contains)
        plainOrder?.removeAll(where: keys.contains)
        position = kept.flatMap { positions(from: $0).first }
    }

    /// Those that have had their turn stay where they are.
    mutating func shuffle() {
        plainOrder = plainOrder ?? entries.map(\.key)
        entries[(position.map { $0 + 1 } ?? 0)...].shuffle()
    }

    mutating func unshuffle() {
        guard let keys = plainOrder else { return }
        let playing: QueueEntry? = current
        let ranks: [Int: Int] = Dictionary(zip(keys, 0...)) { first, _ in first }
        entries = entries.map { (rank: ranks[$0.key] ?? .max, entry: $0) }.sorted { $0.rank < $1.rank }.map(\.entry)
        plainOrder = nil
        position = playing.flatMap(entries.firstIndex)
    }

    private mutating func newEntries(_ songs: [Int]) -> [QueueEntry] {
        defer { nextKey += songs.count }
        return zip(nextKey..., songs).map { QueueEntry(key: $0, song: $1) }
    }
}
