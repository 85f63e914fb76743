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

    private var lyrics: Lyrics { found.song.song?.lyrics ?? Lyrics(text: "") }

    var cells: [StyledText] {
        [
            StyledText(found.song.details["album"] ?? found.song.title),
            StyledText(found.song.details["length"] ?? "", .dim),
            StyledText(lyrics.timedLines.isEmpty ? "plain" : "timed", .dim),
            StyledText(String(lyrics.text.lines.first ?? ""), .dim),
        ]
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
        guard found.source != .library, console.isInteractive else { return }
        let caveat = found.source == .lyricsOvh ? "That service may give another song's words. " : ""
        console.hint("\n\(caveat)`save` keeps them." + (found.source == .lrclib ? " --versions lists any others." : ""))
    }
}
