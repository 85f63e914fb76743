import Database
import Support

/// What `step_part` holds of one step.
///
/// The items that a step added are in the library, so it keeps only their ids. Once it is undone, it keeps their rows
/// in a changeset of their own, which a redo can put back without recording it all again.
struct StepParts {
    /// A changeset, in parts that are numbered from `first` on.
    enum Series {
        case changes, removal

        fileprivate var first: Int { self == .changes ? 0 : -2 }
        fileprivate var stride: Int { self == .changes ? 1 : -1 }
    }

    /// The part with the added ids: the first and the last of each run, separated by spaces.
    private static let addedIDsPart: Int = -1

    let step: Int
    let database: Connection

    func changeset(_ series: Series) -> RecordedChanges {
        RecordedChanges(database) { try part(series.first + $0 * series.stride) }
    }

    func forEachChange(_ body: (RecordedChanges.Change) throws -> Void) throws {
        try changeset(.changes).forEachChange(body)
        try changeset(.removal).forEachChange(body)
    }

    /// Returns whether there was anything to save.
    @discardableResult
    func append(_ recorder: ChangeRecorder, to series: Series) throws -> Bool {
        let held: SQL = series == .changes ? "number >= \(series.first)" : "number <= \(series.first)"
        let before: Int = try database.int("SELECT count(*) FROM step_part WHERE step = \(step) AND \(held)") ?? 0
        var count: Int = before
        try recorder.save { part in
            let number: Int = series.first + count * series.stride
            try database.run("INSERT INTO step_part (step, number, changes) VALUES (\(step), \(number), \(part))")
            count += 1
        }
        return count > before
    }

    /// Of the items that the step added, those that the library still has.
    func addedIDs() throws -> [Int] {
        let bytes: [UInt8] = try part(Self.addedIDsPart) ?? []
        let ends: [Int] = bytes.split(separator: 0x20).compactMap { Int(String(decoding: $0, as: UTF8.self)) }
        return try ends.chunks(of: 2).flatMap { run in
            try database.ints("SELECT id FROM item WHERE id BETWEEN \(run.first) AND \(run.last)")
        }
    }

    func append(addedIDs ids: [Int]) throws {
        guard !ids.isEmpty else { return }
        var ends: [Int] = []
        for id in ids.sorted() {
            if ends.last == id - 1 { ends[ends.count - 1] = id } else { ends += [id, id] }
        }
        let bytes: [UInt8] = try (part(Self.addedIDsPart) ?? []) + ends.map { "\($0) " }.joined().utf8
        try database.run(
            "INSERT OR REPLACE INTO step_part (step, number, changes) VALUES (\(step), \(Self.addedIDsPart), \(bytes))")
    }

    func clear() throws { try database.run("DELETE FROM step_part WHERE step = \(step)") }

    private func part(_ number: Int) throws -> [UInt8]? {
        try database.row("SELECT changes FROM step_part WHERE step = \(step) AND number = \(number)") { $0.bytes(0) }
    }
}
