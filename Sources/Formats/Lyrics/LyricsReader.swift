import Model
import Support
import TextTools

/// One song: an LRC file, or plain words in `Artist - Title.txt`.
enum LyricsReader: TextFormatReader {
    static let limit: SizeLimit = .lyrics

    static func recognises(_ start: FileStart) -> Bool {
        let lines = start.firstLines
        // A log's `[12:30:45]` is a valid stamp too, so the two-colon form proves nothing.
        let stamped = lines.count(where: { line in
            var rest = line
            if LRCStamp.takeSpan(from: &rest) != nil { return true }
            return LRCStamp.take(from: &rest) != nil && line[..<rest.startIndex].count(where: { $0.equals(":") }) == 1
        })
        let tagged = lines.count(where: { !LRCTag.all(in: $0).isEmpty })
        return stamped + tagged > 0 && ((stamped + tagged) * 2 > lines.count || tagged > 1 && beginsWithTag(lines))
    }

    static func claimsName(of start: FileStart) -> Bool {
        let name = start.name
        if name.fileExtension == "lrc" { return true }
        return name.fileExtension == "txt" && start.text != nil && SongFileName.halves(of: Bytes(name.stem.utf8)) != nil
    }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let song: LRC.Contents = LRCParser(text.string).contents
        if song.isPastLimit { try limit.check(.max, reading: source.name) }
        guard !song.lyrics.text.isEmpty else {
            return Parsed(problem: Problem(source: source.name, message: "It holds no lyrics. Add them, or remove it."))
        }
        var parsed = Parsed()
        parsed.notices = song.omissions.notices(about: source)
        let file: Path? = source.path
        let named = SongFileName(source.stem) { file.map { NameStarts.inFolder($0.parent) } ?? NameStarts() }
        let folder: AlbumFolder? = named.track == nil ? nil : file.flatMap(AlbumFolder.init(around:))
        let stated: String? = song.artist ?? named.artist
        if stated == nil, let file, let artist = folder?.artist {
            parsed.notices.append(
                "\(file.parent.description.singleLine): took the artist \(artist.quoted) from the folder's name, "
                    + "for songs that name none.")
        }
        let artist: String = stated ?? folder?.artist ?? ""
        var item = Item(title: song.title ?? named.title, content: .song(Song(artist: artist, lyrics: song.lyrics)))
        let isOwnFolder: Bool = folder?.artist.map { artist.folded.hasPrefix($0.folded) } ?? true
        item.details["album"] = song.album ?? named.album ?? (isOwnFolder ? folder?.album : nil)
        item.details["track"] = named.track.map(String.init)
        item.details["credits"] = song.creditsDetail
        parsed.drafts = [Draft(item, origin: source.origin)]
        return parsed
    }

    private static func beginsWithTag(_ lines: [Bytes]) -> Bool { !LRCTag.all(in: lines.first ?? []).isEmpty }
}
