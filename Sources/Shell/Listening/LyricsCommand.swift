import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let lyrics: Command = Command(
        name: "lyrics", operands: "[ARTIST - TITLE | @N]", takes: .items([.song]),
        summary: "Show a song's lyrics, looking them up if need be.",
        details:
            "Your own copy comes first, then LRCLIB, then lyrics.ovh. On its own it means the song that is playing. `save` keeps them.",
        flags: [.artist, .title, follow, versions],
        examples: ["lyrics", "lyrics The Paper Lanterns - Salt Road", "lyrics --follow"],
        json:
            #"{"title","artist","lyrics","source","lines":[{"time","text"}…]}, with "other_versions":[id…] if you have any; with --versions, {"results":[item…]}"#
    ) { arguments, context in
        let request = try lyricsRequest(arguments)
        if arguments.has(versions) { return try listVersions(request, context) }
        if arguments.has(follow), !context.wantsJSON, case .playing = request,
            let followed = try context.session.lyrics.followQueue()
        {
            return Reply(.null) { _ in try LyricsFollower(followed: followed, context: context).run() }
        }
        let found = try context.answering { try $0.lyrics.find(request) }
        return Reply(found.json) { console in
            if arguments.has(follow) {
                try LyricsFollower(followed: context.session.lyrics.follow(found), context: context).run()
            } else {
                try LyricsView(found: found).show(on: console)
            }
        }
    }

    private static let follow: Flag = Flag("--follow", "Keep time with what is playing, from track to track.")
    private static let versions: Flag = Flag("--versions", "List every version that LRCLIB has, as rows.")

    private static func lyricsRequest(_ arguments: Arguments) throws(Failure) -> LyricsRequest {
        guard arguments.has(.artist) || arguments.has(.title) else {
            return arguments.operands.isEmpty ? .playing : .selected(arguments.selection)
        }
        guard arguments.operands.isEmpty, let title = arguments.value(.title)?.trimmed.nonEmpty else {
            throw arguments.misuse(
                "it needs --artist and --title together, or ARTIST - TITLE",
                "Give both flags and no other words, or write `lyrics ARTIST - TITLE`.")
        }
        return .named(artist: arguments.value(.artist) ?? "", title: title)
    }

    private static func listVersions(_ request: LyricsRequest, _ context: Context) throws -> Reply {
        let (name, versions) = try context.answering { try $0.lyrics.versions(request) }
        return Reply(versions.json) { console in
            if versions.isEmpty { return console.notice("LRCLIB has no lyrics for \(name.line.quoted).") }
            try Table.printRows(versions, LyricsView.columns, on: console) { LyricsView(found: $0, wanted: name).cells }
            if console.isInteractive { console.hint("`lyrics @1` shows one, and `save @1` keeps it.") }
        }
    }
}
