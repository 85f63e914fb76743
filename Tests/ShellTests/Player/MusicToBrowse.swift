import Support
import TestSupport

extension ShelfProgram {
    /// Gull Songs by Ivo Brandt, and Low Water by The Paper Lanterns, whose titles are not in the order of its two discs.
    static func withAlbums(seconds: Int = 300) throws -> ShelfProgram {
        let shelf = try ShelfProgram()
        let tracks: [(title: String, album: String, disc: Int, track: Int)] = [
            ("Anchor Light", "Low Water", 2, 1), ("Salt Road", "Low Water", 1, 2), ("Neap Tide", "Low Water", 1, 10),
            ("Wing", "Gull Songs", 1, 1), ("Beak", "Gull Songs", 1, 2),
        ]
        for (seed, (title, album, disc, track)) in tracks.enumerated() {
            let file = TestTrack(
                title, by: album == "Low Water" ? "The Paper Lanterns" : "Ivo Brandt", on: album, track: track,
                seconds: title == "Wing" ? seconds : 300, seed: UInt8(seed), more: ["TPOS": "\(disc)", "TDRC": "2019"])
            try shelf.scratch.write("music/\(album)/\(title).wav", bytes: file.wav)
        }
        try shelf.json("import", shelf.scratch["music"].text)
        return shelf
    }

    /// The first word of each title. The current one has a star.
    func queued() throws -> [String] {
        try json("queue")["queue"].list.map {
            String(($0["title"].string ?? "gone").prefix { $0 != " " }) + ($0["current"].bool == true ? "*" : "")
        }
    }

    /// A shell in which the first song of Low Water sounds.
    func playingElsewhere() throws -> PseudoTerminal {
        let terminal = try PseudoTerminal.shell(self)
        try terminal.run(#"play album:"low water""#)
        try waitUntil { try json("now")["state"].string == "playing" }
        return terminal
    }
}

extension [String] {
    /// Whether some line has these words in a row, however they are spaced.
    func has(_ words: String) -> Bool { contains { $0.split(separator: " ").joined(separator: " ").contains(words) } }
}
