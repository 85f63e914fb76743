import Model
import Support
import TextTools

/// One song: an LRC file, or plain words in `Artist - Title.txt`.
enum LyricsReader: FormatReader {
    static let limit: SizeLimit = .lyrics

    static func recognises(_ start: FileStart) -> Bool {
        let lines = start.firstLines
        // A log's `[12:30:45]` is a valid stamp too, so the two-colon form proves nothing.
        let stamped = lines.count(where: { line in
            var rest = line
            return LRCStamp.take(from: &rest) != nil && line[..<rest.startIndex].count(where: { $0.equals(":") }) == 1
        })
        let tagged = lines.count(where: { !LRCTag.all(in: $0).isEmpty })
        return stamped + tagged > 0 && ((stamped + tagged) * 2 > lines.count || tagged > 1 && beginsWithTag(lines))
    }

    static func claimsName(of start: FileStart) -> Bool {
        let name = start.name
        if name.fileExtension == "lrc" { return true }
        return name.fileExtension == "txt" && start.text != nil && credits(in: name.stem).artist != nil
    }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let song = LRC.parse(try TextDecoding.decode(bytes, encoding: options.encoding, name: source.name))
        if song.isPastLimit { try limit.check(.max, reading: source.name) }
        guard !song.lyrics.text.isEmpty else {
            return Parsed(problem: Problem(source: source.name, message: "It holds no lyrics. Add them, or remove it."))
        }
        let named = credits(in: source.stem)
        let content = Song(artist: song.artist ?? named.artist ?? "", lyrics: song.lyrics)
        var item = Item(title: song.title ?? named.title, content: .song(content))
        item.details["album"] = song.album
        var parsed = Parsed()
        parsed.drafts = [Draft(item, origin: source.origin)]
        return parsed
    }

    private static func beginsWithTag(_ lines: [Bytes]) -> Bool { !LRCTag.all(in: lines.first ?? []).isEmpty }

    private static func credits(in stem: String) -> (artist: String?, title: String) {
        let bytes = Array(stem.utf8)
        guard let dash = bytes.indices.first(where: { bytes[$0...].starts(with: " - ".utf8) }),
            let artist = bytes[..<dash].trimmed.nonEmpty, let title = bytes[(dash + 3)...].trimmed.nonEmpty
        else { return (nil, stem) }
        return (artist.string, title.string)
    }
}
