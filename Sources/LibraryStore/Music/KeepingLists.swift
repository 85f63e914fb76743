import Model
import Support
import TextTools

/// Makes lists of playlists, after their tracks. A playlist is applied as an export's list is, so the user's changes stay.
struct KeepingLists {
    private static let mostProblems: Int = 100

    private let transaction: ImportTransaction

    init(in transaction: ImportTransaction) { self.transaction = transaction }

    func keep(_ playlists: [(file: Path, wasNamed: Bool, list: TrackList)]) throws -> [Problem] {
        let library: Library = transaction.library
        var taken: [String: [Int]] = [:]
        var problems: [Problem] = []
        for (file, wasNamed, list) in playlists {
            var listed: ListedSongs = try ListedSongs(of: list, in: library)
            let name: String = try name(for: list, in: file, songs: listed.songs, besides: taken)
            let imported: [String: ItemList.Members] = try library.importedLists(named: name)
            try listed.hold(imported[Library.key(ofExport: file.description)]?.ids ?? [], in: library)
            problems += report(listed.absent, in: file, wasNamed: wasNamed)
            if listed.doubtfulCount > 0 {
                transaction.remark([
                    "The list \(name.quoted) keeps \(listed.doubtfulCount.counted("song")) that an entry which was not "
                        + "found may mean. `list remove` takes a song out."
                ])
            }
            let songs: [Int] = listed.songs
            guard !songs.isEmpty else { continue }
            taken[name.folded] = songs
            var arrangement = Arrangement()
            arrangement.lists = [ItemList(name: name, members: .chosen(songs.uniqued()))]
            // Unlike an export, it speaks for all of its earlier members too.
            let earlier: [Int] = imported.values.flatMap { $0.ids ?? [] }
            let ids: [Int: Int] = Dictionary((songs + earlier).map { ($0, $0) }) { first, _ in first }
            let listsBefore: Int = transaction.tally.lists
            try library.adopt(arrangement, from: file.description, ids: ids, noting: &transaction.tally)
            if transaction.tally.lists > listsBefore, case let repeats = songs.count - Set(songs).count, repeats > 0 {
                transaction.remark([
                    "\(file.description.singleLine): left out \(repeats.counted("repeat")), since a list has each song once."
                ])
            }
        }
        return problems
    }

    /// Many folders may each have a `Hits.m3u`. Those that find the name taken add that of a folder around them.
    /// - Parameter taken: The songs of the playlists so far in this import, by their folded names.
    private func name(for list: TrackList, in file: Path, songs: [Int], besides taken: [String: [Int]]) throws -> String
    {
        let folders: [String] = file.parent.description.split(separator: "/").reversed().map { String($0) }
        let own: String = list.name.truncated(to: 120)
        let names: [String] =
            [own] + folders.filter { $0.folded != own.folded }.map { "\(own) (\($0.singleLine.truncated(to: 70)))" }
        let key: String = Library.key(ofExport: file.description)
        let members: Set<Int> = Set(songs)
        var free: String?
        for name in names {
            let earlier: [String: ItemList.Members] = try transaction.library.importedLists(named: name)
            if earlier[key] != nil { return name }
            // One with some of the same songs is this playlist, which has moved.
            let others: [Int] = earlier.values.flatMap { $0.ids ?? [] }
            let isFree: Bool =
                taken[name.folded].map { $0 == songs } ?? (others.isEmpty || !members.isDisjoint(with: others))
            if isFree && free == nil { free = name }
        }
        return free ?? "\(own) (\(key.prefix(6)))"
    }

    /// The playlist in an album's folder is often out of date, which is no fault of the import.
    private func report(_ absent: [TrackList.Entry], in file: Path, wasNamed: Bool) -> [Problem] {
        let listed: ArraySlice<TrackList.Entry> = absent.prefix(wasNamed ? Self.mostProblems : 0)
        if let next = absent[safe: listed.count] {
            let count: String = (absent.count - listed.count).counted(
                wasNamed ? "more entry" : "entry", wasNamed ? "more entries" : "entries")
            transaction.remark([
                "\(file.description.singleLine): left out \(count) whose audio was not found, from line \(next.line) on."
            ])
        }
        return listed.map { entry in
            let fault: String =
                entry.path.exists
                ? "is not MP3, FLAC, Ogg Vorbis, Opus, M4A or WAV. Convert it" : "is not there. Correct its path"
            return Problem(
                source: file.description, line: entry.line,
                message: "\(entry.path.description.singleLine) \(fault), and import the list again.")
        }
    }
}
