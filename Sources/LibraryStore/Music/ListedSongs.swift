import Model
import Support

/// The songs that a playlist's entries stand for.
struct ListedSongs {
    private var entries: [(entry: TrackList.Entry, song: Int?)] = []
    /// Earlier members that are held without an entry of their own, by the member before them. Nil is the start.
    private var doubtful: [Int?: [Int]] = [:]

    init(of list: TrackList, in library: Library) throws {
        for entry in list.entries {
            try Cancellation.check()
            entries.append((entry, try library.songID(withAudio: entry.path)))
        }
    }

    /// In the playlist's order, with its repeats.
    var songs: [Int] {
        var waiting: [Int?: [Int]] = doubtful
        let first: [Int] = waiting.removeValue(forKey: nil) ?? []
        return first + entries.compactMap(\.song).flatMap { [$0] + (waiting.removeValue(forKey: $0) ?? []) }
    }

    var doubtfulCount: Int { doubtful.values.reduce(0) { $0 + $1.count } }

    /// The entries with no song whose file is not there, or of a format that is not read.
    var absent: [TrackList.Entry] {
        entries.filter { $0.song == nil }.map(\.entry).filter {
            !$0.path.exists || !FileFormat.trackNames.contains($0.path.fileExtension)
        }
    }

    /// An entry that leads nowhere may name a song that has moved, which must not leave the list for that. A file's
    /// name tells which song it is. While any such entry is left over, it may be any of them, so all stay.
    /// - Parameter earlier: What the playlist gave the last time.
    mutating func hold(_ earlier: [Int], in library: Library) throws {
        let lost: [Int] = entries.indices.filter { entries[$0].song == nil && !entries[$0].entry.path.exists }
        guard !lost.isEmpty else { return }
        let found: Set<Int> = Set(songs)
        let files: [Int: Path] = try library.audioFiles(of: earlier.filter { !found.contains($0) })
        let byName: [String: [Int]] = Dictionary(grouping: files.keys) { files[$0]?.name.lowercased() ?? "" }
        let names: [String] = lost.map { entries[$0].entry.path.name.lowercased() }
        let askers: [String: [Int]] = Dictionary(grouping: names.indices) { names[$0] }
        for (position, name) in zip(lost, names) where byName[name]?.count == 1 && askers[name]?.count == 1 {
            entries[position].song = byName[name]?.first
        }
        guard lost.contains(where: { entries[$0].song == nil }) else { return }
        let placed: Set<Int> = Set(songs)
        var before: Int?
        for song in earlier {
            if placed.contains(song) { before = song } else { doubtful[before, default: []].append(song) }
        }
    }
}
