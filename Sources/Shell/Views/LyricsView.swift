import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Lyrics that were looked up, and who supplied them.
struct LyricsView {
    /// For choosing among versions.
    static let columns: [Table.Column] = [.text(atLeast: 12), .fixed.optional, .fixed, .text(atLeast: 16).optional]

    let found: FoundLyrics
    /// What was asked for. A version that goes by another name is listed under that.
    var wanted: SongName?

    private var lyrics: Lyrics { found.song.song?.lyrics ?? Lyrics(text: "") }

    private var versionName: String {
        let song: Item = found.song
        let title: String? = wanted.flatMap { $0.title.folded == song.title.folded ? nil : song.title }
        let artist: String? = wanted.flatMap { $0.artist.folded == song.byline.folded ? nil : song.byline }
        return [title, artist, song.details["album"]].compactMap(\.self).joined(separator: " · ").nonEmpty ?? song.title
    }

    var cells: [StyledText] {
        [
            StyledText(versionName),
            StyledText(found.song.details["length"] ?? "", .dim),
            StyledText(lyrics.timedLines.isEmpty ? "plain" : "timed", .dim),
            StyledText(String(lyrics.text.lines.first ?? ""), .dim),
        ]
    }

    private var otherVersions: String? {
        let others: [Item] = found.otherVersions
        guard let first = others.first else { return nil }
        let named: [String] = others.prefix(5).map { song in
            let label: String? = song.title == found.song.title ? song.details["album"] : song.title
            return "song \(song.id)" + (label.map { " (\($0.quoted))" } ?? "")
        }
        return "You have \(others.count.counted("other version")): \(named.listed(outOf: others.count)). "
            + "`lyrics \(first.id)` shows \(others.count == 1 ? "it" : "the first")."
    }

    func show(on console: Console) throws {
        let source =
            switch found.source {
            case .library: "your library"
            case .file: "the .lrc file"
            case .lrclib: "LRCLIB"
            case .lyricsOvh: "lyrics.ovh"
            }
        try console.paged {
            try console.say(
                "\(found.song.title, .heading)\(" · \(found.song.byline) · from \(source)", .dim)\n\n\(lyrics.text)",
                hanging: 2)
        }
        if let otherVersions { console.notice(StyledText(otherVersions)) }
        guard found.source != .library || found.track != nil, console.isInteractive else { return }
        let caveat = found.source == .lyricsOvh ? "That service may give another song's words. " : ""
        let saving: String = found.track.map { "`save` gives them to song \($0)." } ?? "`save` keeps them."
        console.hint("\n\(caveat)\(saving)" + (found.source == .lrclib ? " --versions lists any others." : ""))
    }
}
