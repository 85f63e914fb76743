import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What `browse` keeps of the queue. Its rows go by their entries' keys, since a song may stand in it twice.
struct QueueRows {
    /// While it is listed: the position in the queue of each row, and its entry's key.
    var positions: [Int] = []
    var keys: [Int] = []
    /// The key of the entry whose turn it is.
    var turn: Int?
    /// The keys of rows that the player has yet to take off. They are hidden at once, so that `x` can be repeated.
    var leaving: Set<Int> = []
    /// Where `w` came from.
    var origin: (part: LibraryPart, cursor: RowCursor, filter: BrowserFilter)?
    var wasChangedLast: Bool = false
}

/// The section Queue.
extension Browser {
    /// The songs of the rows that the filter leaves.
    func listQueue() throws -> [Int] {
        (queue.positions, queue.keys) = ([], [])
        let (entries, leaving): ([QueueEntry], Set<Int>) = (player.entries, queue.leaving)
        let admits: (Int) -> Bool = try browsing.test(for: filter.query)
        queue.positions = entries.indices.filter { admits(entries[$0].song) && !leaving.contains(entries[$0].key) }
        queue.keys = queue.positions.map { entries[$0].key }
        return queue.positions.map { entries[$0].song }
    }

    /// Returns whether anything has changed. A cursor that is on the song whose turn it is goes along with the turn.
    func followQueue(hasNewEntries: Bool) throws -> Bool {
        let turn: Int? = player.now.queue.position.flatMap { player.entries[safe: $0]?.key }
        let before: Int? = exchange(&queue.turn, with: turn)
        let hasSettled: Bool = !queue.leaving.isEmpty && !player.isBusy
        if hasSettled { queue.leaving = [] }
        if hasNewEntries { counts.queue = player.entries }
        guard part == .queue else { return false }
        let current: Int? = currentKey
        if hasNewEntries || hasSettled { try list() }
        if turn != before, current == before && marks.isEmpty || current != currentKey { pointAtTurn() }
        return hasNewEntries || hasSettled || turn != before
    }

    func pointAtTurn() {
        if let row = queue.turn.flatMap(queue.keys.firstIndex) { moveAmongItems(by: row - itemCursor.position) }
    }

    /// To the whole queue, or back to where that was asked for.
    func visitQueue() throws {
        focus = .items
        guard part == .queue else {
            queue.origin = (part, itemCursor, filter)
            filter = BrowserFilter()
            return try open(.queue)
        }
        guard let origin = exchange(&queue.origin, with: nil) else { return pointAtTurn() }
        filter = origin.filter
        try open(successor(of: origin.part))
        itemCursor = origin.cursor
        moveAmongItems(by: 0)
    }

    func jumpInQueue() throws {
        if let entry = entry(inRow: itemCursor.position) { try player.send(.jump(entry)) }
    }

    func removeFromQueue() throws {
        let rows: [Int] =
            marks.isEmpty ? [itemCursor.position] : queue.keys.indices.filter { marks.contains(queue.keys[$0]) }
        let entries: [QueueEntry] = rows.compactMap(entry)
        guard try marks.isEmpty || confirm("Take \(entries.count.counted("song")) off the queue?") else { return }
        try changeQueue(.remove(entries))
        queue.leaving.formUnion(entries.map(\.key))
        try list()
    }

    private func entry(inRow row: Int) -> QueueEntry? {
        queue.positions[safe: row].flatMap { player.entries[safe: $0] }
    }
}
