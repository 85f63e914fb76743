import Listening
import Model
import Support
import Terminal
import TextTools

extension Command {
    static let lyrics: Command = Command(
        name: "lyrics", group: .online, operands: "[ARTIST - TITLE | @N]", takes: .items([.song]),
        summary: "Show a song's lyrics, looking them up if need be.",
        details:
            "Your own copy comes first, then LRCLIB, then lyrics.ovh. On its own it means the song that is playing. `save` keeps them.",
        flags: [.artist, .title, follow, versions],
        examples: ["lyrics", "lyrics The Paper Lanterns - Salt Road", "lyrics --follow"],
        json: #"{"title","artist","lyrics","source","lines":[{"time","text"}…]}; with --versions, {"results":[item…]}"#
    ) { arguments, context in
        // So that `save` after a failed look-up cannot keep the song before.
        context.rows.lyrics = nil
        let wanted = try WantedSong(arguments, context)
        if arguments.has(versions) { return try listVersions(of: wanted.name, context) }
        let found = try wanted.found ?? context.findLyrics(wanted.name, file: wanted.file)
        context.rows.lyrics = found
        let view = LyricsView(found: found)
        return Reply(view.json) { console in
            if arguments.has(follow) {
                try LyricsFollower(found: found, context: context).run()
            } else {
                try view.show(on: console)
            }
        }
    }

    private static let follow: Flag = Flag("--follow", "Keep time with the track that is playing.")
    private static let versions: Flag = Flag("--versions", "List every version that LRCLIB has, as rows.")

    private static func listVersions(of name: SongName, _ context: Context) throws -> Reply {
        let versions = try context.waiting(for: "LRCLIB") {
            try LyricsFinder(library: context.library).versions(of: name)
        }
        context.rows.replace(with: versions.map(ResultRow.lyrics))
        return Reply(["results": .array(versions.map { $0.song.json() })]) { console in
            if versions.isEmpty { return console.notice("LRCLIB has no lyrics for \(name.line.quoted).") }
            try Table.printRows(versions, LyricsView.columns, on: console) { LyricsView(found: $0).cells }
            if console.isInteractive { console.hint("`lyrics @1` shows one, and `save @1` keeps it.") }
        }
    }
}

/// Which song `lyrics` was asked about.
private struct WantedSong {
    let name: SongName
    /// Set if the lyrics are at hand already.
    var found: FoundLyrics?
    var file: Path?

    init(_ arguments: Arguments, _ context: Context) throws {
        if arguments.has(.artist) || arguments.has(.title) {
            guard arguments.operands.isEmpty, let title = arguments.value(.title)?.trimmed.nonEmpty else {
                throw arguments.misuse("it needs --artist and --title together, or ARTIST - TITLE")
            }
            name = SongName(artist: arguments.value(.artist) ?? "", title: title)
            return
        }
        guard !arguments.operands.isEmpty else {
            let now = try context.player.send(.now)
            guard let song = now.song else {
                throw Failure(
                    .notFound, "find lyrics",
                    because: now.state == .stopped
                        ? "nothing is playing" : "\(now.line.quoted) has not said which song is on",
                    remedy: "Name the song: `lyrics ARTIST - TITLE`.")
            }
            (name, file) = (
                song, now.source.flatMap { $0.kind == .file ? $0.addresses.first.map { Path($0) } : nil }
            )
            return
        }
        let selection = Selection(arguments, context, kinds: [.song])
        let row = try selection.row()
        if let song = row?.songName ?? SongName(parsing: arguments.text).flatMap({ $0.artist.isEmpty ? nil : $0 }) {
            name = song
            return
        }
        if case .lyrics(let version) = row { found = version } else { found = try Self.own(selection) }
        name = SongName(artist: found?.song.byline ?? "", title: found?.song.title ?? "")
    }

    private static func own(_ selection: Selection) throws -> FoundLyrics {
        do {
            return FoundLyrics(song: try selection.item(), source: .library)
        } catch let failure as Failure where failure.kind == .notFound && failure.action.hasPrefix("lyrics") {
            throw Failure(
                .notFound, "find lyrics for \(selection.arguments.text.quoted)", because: "no song of yours matches",
                remedy: "To look them up, write `lyrics ARTIST - TITLE`, with spaces around the dash.")
        }
    }
}

extension Context {
    /// Where several versions are as likely, a person chooses, and a script gets the first.
    func findLyrics(_ name: SongName, file: Path? = nil) throws -> FoundLyrics {
        let versions = try waiting(for: "the lyrics services") {
            try LyricsFinder(library: library).find(name, file: file)
        }
        guard versions.count > 1, canAsk else { return versions[0] }
        try Table.print([.number()] + LyricsView.columns, indent: 2, on: console) { table in
            for (number, found) in zip(1..., versions) {
                try table.row([StyledText("\(number))", .bold)] + LyricsView(found: found).cells)
            }
        }
        return versions[try console.choose(among: versions.count)]
    }
}
