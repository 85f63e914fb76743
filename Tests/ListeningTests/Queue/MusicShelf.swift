import Support
import TestSupport

/// A library with the album Low Water, whose songs have the ids 1 to 3, though not in the order of their tracks.
struct MusicShelf {
    static let album: [String] = ["Salt Road", "Neap Tide", "Anchor Light"]

    let shelf: ShelfProgram

    init(seconds: Int = 300) throws {
        shelf = try ShelfProgram()
        let timing: [JSON] = [
            [(0, "Grey morning"), (100, "The gulls go home"), (200, "Home on the tide")],
            [(0, "Slack water"), (150, "The moon lets go")],
        ].map { .array($0.map { [JSON($0 * 1000), JSON($1)] }) }
        try add([
            song("Anchor Light", track: 10, seconds: seconds),
            song("Salt Road", track: 1, seconds: seconds, timing: timing[0]),
            song("Neap Tide", track: 2, seconds: seconds, timing: timing[1]),
        ])
    }

    func file(_ title: String) -> Path { shelf.scratch["music/\(title).wav"] }

    func song(_ title: String, on album: String = "Low Water", track: Int, seconds: Int = 300, timing: JSON = []) throws
        -> JSON
    {
        try shelf.scratch.write("music/\(title).wav", bytes: Sound.wav(seconds: seconds, seed: UInt8(track)))
        return [
            "kind": "song", "title": JSON(title), "artist": "The Paper Lanterns", "path": JSON(file(title).text),
            "duration": JSON(seconds), "details": ["album": JSON(album), "track": JSON(String(track))],
            "timing": timing,
            "lyrics": JSON(timing.list.compactMap { $0.list.last?.string }.joined(separator: "\n")),
        ]
    }

    func add(_ songs: [JSON]) throws {
        let archive: JSON = ["format": "shelf", "version": JSON(1), "items": .array(songs)]
        try shelf.json("import", shelf.scratch.write("songs-\(String.randomHex(bytes: 4)).json", archive.text).text)
    }

    /// A shell in which the first song of the album sounds.
    func playing() throws -> PseudoTerminal {
        let terminal: PseudoTerminal = try PseudoTerminal.shell(shelf)
        try terminal.run(#"play album:"low water""#)
        try wait(for: "Salt Road")
        return terminal
    }

    @discardableResult
    func wait(for title: String, state: String = "playing", line: Int = #line) throws -> JSON {
        try eventually(line: line) {
            let now: JSON = try shelf.json("now")
            return now["title"].string == title && now["state"].string == state ? now : nil
        }
    }

    /// The current one has a star.
    func queue() throws -> [String] {
        try shelf.json("queue")["queue"].list.map {
            ($0["title"].string ?? "gone") + ($0["current"].bool == true ? "*" : "")
        }
    }
}
