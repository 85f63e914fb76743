import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What `fetch` brought, and what to do about the songs that it left without words.
struct FetchView {
    /// More songs that were not found are only counted, since there is little to do about them.
    private static let mostMissesNamed: Int = 10

    let result: FetchResult

    func show(on console: Console) throws {
        try console.paged {
            if result.songs.count > 1 { try listSongs(on: console) }
            for line in [downloads, lyrics, ending] where !line.isEmpty { try console.say(StyledText(line)) }
        }
    }

    private func songs(_ states: FetchedSong.State...) -> [FetchedSong] {
        result.songs.filter { states.contains($0.state) }
    }

    private func listSongs(on console: Console) throws {
        let misses: [FetchedSong] = songs(.unknown).filter { !$0.isRemembered }
        let groups: [(title: String, songs: [FetchedSong])] = [
            ("Not sure. `lyrics ID --versions` lists what LRCLIB has, and `save @N` keeps one:", songs(.doubtful)),
            ("Skipped:", songs(.skipped)), ("Not found:", misses.count > Self.mostMissesNamed ? [] : misses),
        ]
        let columns: [Table.Column] = [.number(), .text(atLeast: 16), .text(atLeast: 24, weight: 2)]
        for (title, songs) in groups where !songs.isEmpty {
            try console.say(StyledText(title))
            try Table.print(columns, indent: 2, on: console) { table in
                for entry in songs {
                    try table.row([entry.song.markedID, entry.song.headline, StyledText(entry.reason ?? "", .dim)])
                }
            }
            try console.print()
        }
    }

    private var downloads: String {
        guard result.items.contains(where: { $0.kind != .song }) else { return "" }
        guard result.fileCount > 0 || !result.isComplete else { return "There was nothing to download." }
        return "Downloaded \(result.fileCount.counted("file"))."
            + (result.indexedPageCount > 0 ? " Indexed \(result.indexedPageCount.counted("page"))." : "")
    }

    private var lyrics: String {
        if result.songs.count == 1, let only = result.songs.first { return sentence(on: only) }
        let lacking: Int = result.songs.count - songs(.present).count
        guard lacking > 0 else {
            return result.songs.isEmpty && !result.items.isEmpty ? "" : "All these songs have lyrics."
        }
        let found: [FetchedSong] = songs(.found)
        let timed: Int = found.count(where: \.isTimed)
        let counts: [(count: Int, label: String)] = [
            (songs(.instrumental).count, "instrumental"), (songs(.doubtful).count, "not sure"),
            (songs(.unknown).count, "not found"), (songs(.skipped).count, "skipped"), (songs(.failed).count, "failed"),
            (songs(.notAsked).count, "not asked about"),
        ]
        let others: [String] = counts.filter { $0.count > 0 }.map { "\($0.count.grouped) \($0.label)" }
        let remembered: Int = result.songs.count(where: \.isRemembered)
        return "Found lyrics for \(found.count.grouped) of \(lacking.counted("song"))"
            + (timed > 0 ? " (\(timed.grouped) timed)" : "") + (others.isEmpty ? "." : "; \(others.listed()).")
            + (found.isEmpty ? "" : " `undo` takes them back.")
            + (remembered == 0
                ? ""
                : "\n\(remembered.counted("answer is", "answers are")) remembered from before; --retry asks again.")
    }

    private func sentence(on entry: FetchedSong) -> String {
        let (title, id): (String, Int) = (entry.song.title.quoted, entry.song.id)
        let again: String = entry.isRemembered ? " That is remembered from before; --retry asks again." : ""
        return switch entry.state {
        case .found: "Found \(entry.isTimed ? "timed " : "")lyrics for \(title). `lyrics \(id)` shows them."
        case .present: "\(title) has lyrics already."
        case .instrumental: "\(title) is an instrumental, says LRCLIB.\(again)"
        case .unknown: "LRCLIB has no lyrics for \(title).\(again) `lyrics \(id)` tries lyrics.ovh too."
        case .doubtful:
            "No sure match for \(title): \(entry.reason ?? "").\(again)\n"
                + "`lyrics \(id) --versions` lists what LRCLIB has, and `save @N` keeps one."
        case .skipped: "Skipped \(title), since \(entry.reason ?? "")."
        case .failed, .notAsked: "Found no lyrics."
        }
    }

    private var ending: String {
        if result.wasInterrupted { return "Cancelled: `fetch` carries on from here." }
        return result.songs.count > 1 && !songs(.failed, .notAsked).isEmpty
            ? "Later, `fetch` carries on from here." : ""
    }
}
